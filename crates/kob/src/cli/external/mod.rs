//! Bots that are programs on this computer. `sh` starts them, with no sandbox and no budget.

mod botzone;
mod exec;
mod process;
mod running_groups;

use std::{fmt, io, time::Duration};

use anyhow::bail;
use kob_rules::{Direction, Map, Memory, PositionLine, Reason, Seat, Seed, TurnRequest, WallCount};

use self::process::ShellProcess;
pub use self::running_groups::kill_all;

#[derive(Clone, Copy)]
pub enum Protocol {
    /// A position line in, and a digit line out.
    Exec,
    Botzone,
}

pub struct ExternalBot {
    protocol: Protocol,
    command: String,
    timeout: Duration,
    /// That of an `exec:` bot is kept between turns and games. After a forfeit it is started afresh.
    process: Option<ShellProcess>,
    has_answered: bool,
}

/// Why an external bot gave no move.
pub enum ExternalFault {
    NotADirection(String),
    NotAResponse(String),
    TimedOut(Duration),
    /// With its status, unless a signal ended it.
    Exited(Option<i32>),
}

/// The error is the bot's fault.
pub type Reply = Result<(Direction, Memory), ExternalFault>;

impl ExternalBot {
    pub fn new(protocol: Protocol, command: &str, timeout: Duration) -> Self {
        Self { protocol, command: command.to_owned(), timeout, process: None, has_answered: false }
    }

    /// It is an error, and no forfeit, if the program cannot be started.
    pub fn ask(&mut self, request: &TurnRequest) -> anyhow::Result<Reply> {
        let reply = self.exchange(&request.line, &request.memory)?;
        self.has_answered |= reply.is_ok();
        // The shell starts even for a wrong path, so that shows only as a failure on any position at all.
        if !self.has_answered
            && matches!(reply, Err(ExternalFault::Exited(Some(1..))))
            && let Err(ExternalFault::Exited(Some(status @ 1..))) =
                self.exchange(&easiest_position(), &Memory::default())?
        {
            bail!(
                "`{}` cannot be started: it ends with status {status} before its first move",
                self.command
            );
        }
        Ok(reply)
    }

    fn exchange(&mut self, line: &PositionLine, memory: &Memory) -> io::Result<Reply> {
        match self.protocol {
            Protocol::Exec => exec::ask(&mut self.process, &self.command, line, self.timeout),
            Protocol::Botzone => botzone::ask(&self.command, line, memory, self.timeout),
        }
    }
}

/// The first turn, on a map with no inner walls.
pub fn easiest_position() -> PositionLine {
    PositionLine {
        map: Map::generate(Seed::default(), WallCount::NONE),
        steps: Vec::new(),
        seat: Seat::A,
    }
}

impl ExternalFault {
    pub fn reason(&self) -> Reason {
        match self {
            Self::TimedOut(_) => Reason::Timeout,
            Self::NotADirection(_) | Self::NotAResponse(_) | Self::Exited(_) => Reason::BotError,
        }
    }
}

impl fmt::Display for ExternalFault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotADirection(answer) => {
                write!(f, "it answered {answer:?}, not a digit from 0 to 3")
            }
            Self::NotAResponse(answer) => {
                write!(
                    f,
                    r#"it answered {answer:?}, not {{"response":{{"direction":D}}}} with D from 0 to 3"#
                )
            }
            Self::TimedOut(timeout) => {
                write!(
                    f,
                    "no answer came in {} s; does it flush its output?",
                    timeout.as_secs_f64()
                )
            }
            Self::Exited(_) => f.write_str("it ended without an answer"),
        }
    }
}
