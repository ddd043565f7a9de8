//! An `exec:` bot answers each position line with a digit line.

use std::{io, time::Duration};

use kob_rules::{Direction, Memory, PositionLine};

use super::{ExternalFault, Reply, process::ShellProcess};

const ANSWER_BYTES: u64 = 200;

/// `kept` is the process that gave the last move, if one did.
pub fn ask(
    kept: &mut Option<ShellProcess>,
    command: &str,
    line: &PositionLine,
    timeout: Duration,
) -> io::Result<Reply> {
    let has_answered_before = kept.is_some();
    let mut process = match kept.take() {
        Some(process) => process,
        None => ShellProcess::start(command, ANSWER_BYTES)?,
    };
    process.send(line, timeout);
    let answer = match process.next_line() {
        Ok(answer) => answer,
        // Some programs answer one position and exit, so this starts it again.
        Err(ExternalFault::Exited(_)) if has_answered_before => {
            return ask(kept, command, line, timeout);
        }
        Err(fault) => return Ok(Err(fault)),
    };
    let Some(direction) = answer.parse().ok().and_then(Direction::from_digit) else {
        return Ok(Err(ExternalFault::NotADirection(answer)));
    };
    *kept = Some(process);
    Ok(Ok((direction, Memory::default())))
}
