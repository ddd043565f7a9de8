//! `kob judge`: replays records by the rules.

use std::{
    cell::Cell,
    io::{self, BufRead, BufReader, BufWriter, Write},
    iter,
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, ensure};
use kob_rules::records_in;
use serde_json::json;

use super::files::{NOT_UTF_8, open};

/// A file may be of any size, since only one record is held at a time. A real one has under a kilobyte.
const RECORD_MIB: usize = 16;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file with a record on each line, or - for stdin
    file: PathBuf,
}

pub fn run(Arguments { file }: Arguments) -> anyhow::Result<ExitCode> {
    let name = || file.display().to_string();
    let mut input = BufReader::new(open(&file).with_context(name)?);
    let record_bytes = Cell::new(0);
    let failure = Cell::new(None);
    let lines = iter::from_fn(|| {
        read_line(&mut input, &record_bytes).map_err(|cause| failure.set(Some(cause))).ok()?
    });
    let mut out = BufWriter::new(io::stdout().lock());
    let mut exit_code = ExitCode::SUCCESS;
    for (line, record) in records_in(lines) {
        // A record that was cut short by a failure to read is not itself at fault.
        failure.take().map_or(Ok(()), Err).with_context(name)?;
        record_bytes.set(0);
        let source = format_args!("{}:{line}", file.display());
        match record {
            Ok(record) => {
                let end = record.last_position();
                let turn = end.turns_played();
                if usize::from(turn) < record.steps.len() {
                    eprintln!("{source}: warning: the steps go on after the crash on turn {turn}");
                }
                writeln!(out, "{}", json!({ "loser": end.loser(), "turn": turn }))?;
            }
            Err(cause) => {
                out.flush()?;
                eprintln!("{source}: {cause}");
                exit_code = ExitCode::FAILURE;
            }
        }
    }
    out.flush()?;
    failure.take().map_or(Ok(exit_code), Err).with_context(name)
}

/// `None` at the end of the file. `record_bytes` counts what has been read of the current record.
fn read_line(input: impl BufRead, record_bytes: &Cell<usize>) -> anyhow::Result<Option<String>> {
    let room = (RECORD_MIB << 20) - record_bytes.get();
    let mut bytes = Vec::new();
    // One byte more shows whether there is too much.
    input.take(room as u64 + 1).read_until(b'\n', &mut bytes)?;
    ensure!(bytes.len() <= room, "a record is larger than the limit of {RECORD_MIB} MiB");
    record_bytes.update(|before| before + bytes.len());
    let text = String::from_utf8(bytes).context(NOT_UTF_8)?;
    Ok(text.lines().next().map(str::to_owned))
}
