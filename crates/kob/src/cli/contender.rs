//! A BOT on the command line: a `.rhai` path, `house:NAME` or `exec:COMMAND`.

use std::{fmt::Display, path::Path, time::Duration};

use anyhow::{anyhow, ensure};
use king_of_bots::{i18n::Locale, wording};
use kob_engine::house_code;
use kob_protocol::{CODE_BYTES, Failure, Notes, Place};
use kob_rules::{Budget, Direction, Reason, TurnRequest};
use kob_sandbox::{Code, Launcher, Sandbox};

use super::{exec::Program, files::read_text, printable};

/// The limits that `kob match` and `kob bot` share.
#[derive(Clone, Copy, clap::Args)]
pub struct Limits {
    /// Operations that a Rhai bot may use in a turn
    #[arg(long, value_name = "OPS", default_value_t)]
    pub budget: Budget,
    /// Seconds that an exec: program may take over a turn
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    exec_timeout: u32,
}

#[derive(Clone)]
pub struct Contender {
    pub name: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Script(Code),
    Command(String),
}

impl Contender {
    /// Fails if the bot cannot be read or does not compile.
    pub fn load(name: &str) -> anyhow::Result<Self> {
        let kind = match name.split_once(':') {
            Some(("exec", command)) => {
                ensure!(!command.trim().is_empty(), "exec: needs a command after it");
                Kind::Command(command.to_owned())
            }
            Some(("house", house)) => {
                let house = house.parse().map_err(|cause| anyhow!("{name}: {cause}"))?;
                Kind::Script(Code::new(house_code(house)))
            }
            _ => {
                let code = read_code(Path::new(name))?;
                let verdict = Sandbox::new(Launcher::this_program()?).check(&code)?;
                verdict.map_err(|failure| {
                    anyhow!("the bot does not compile\n{}", describe(name, &failure))
                })?;
                Kind::Script(code)
            }
        };
        Ok(Self { name: name.to_owned(), kind })
    }

    pub fn start(&self, limits: Limits) -> anyhow::Result<Player> {
        let brain = match &self.kind {
            Kind::Script(code) => {
                Brain::Script(code.clone(), Sandbox::new(Launcher::this_program()?))
            }
            Kind::Command(command) => Brain::Program(Program::new(
                command,
                Duration::from_secs(limits.exec_timeout.into()),
            )),
        };
        Ok(Player { name: self.name.clone(), brain })
    }
}

pub fn read_code(path: &Path) -> anyhow::Result<Code> {
    Ok(Code::new(&read_text(path, CODE_BYTES as u64 / 1024)?))
}

/// `file:line:column: message`, and a line for each function on the stack.
pub fn describe(file: impl Display, failure: &Failure) -> String {
    let Place { line, column } = failure.at.unwrap_or(Place { line: 1, column: 1 });
    let message = wording::problem(Locale::en, &failure.problem);
    let frames = failure.stack.iter().map(|frame| wording::frame(Locale::en, frame));
    let stack: String = frames.map(|frame| format!("\n    {frame}")).collect();
    printable(&format!("{file}:{line}:{column}: {message}{stack}"))
}

/// A contender with a process of its own.
pub struct Player {
    name: String,
    brain: Brain,
}

enum Brain {
    Script(Code, Sandbox),
    Program(Program),
}

pub struct Forfeit {
    pub reason: Reason,
    pub explanation: String,
}

pub struct Decision {
    pub choice: Result<Direction, Forfeit>,
    /// `None` for a program, which has no budget.
    pub ops: Option<u64>,
    pub notes: Notes,
}

impl Player {
    /// Leaves the bot's new memory in the request.
    pub fn decide(&mut self, request: &mut TurnRequest) -> anyhow::Result<Decision> {
        Ok(match &mut self.brain {
            Brain::Script(code, sandbox) => {
                let report = sandbox.play(code, request)?;
                request.memory = report.memory;
                let choice = report.choice.map_err(|failure| Forfeit {
                    reason: failure.reason(),
                    explanation: describe(&self.name, &failure),
                });
                Decision { choice, ops: Some(report.ops), notes: report.notes }
            }
            Brain::Program(program) => {
                let choice = program.ask(&request.line)?.map_err(|(reason, cause)| Forfeit {
                    reason,
                    explanation: printable(&format!("{}: {cause}", self.name)),
                });
                Decision { choice, ops: None, notes: Notes::default() }
            }
        })
    }
}
