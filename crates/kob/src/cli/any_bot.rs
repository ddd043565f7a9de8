//! A BOT on the command line: a `.rhai` or `.wasm` path, `house:NAME`, `exec:COMMAND` or `botzone:COMMAND`.

use std::{path::Path, time::Duration};

use anyhow::{anyhow, bail, ensure};
use kob_engine::{constant_spans, house_code};
use kob_protocol::{BotKind, House, Notes, with_constants};
use kob_rules::{Answer, Budget, Direction, Memory, Reason, TurnRequest};
use kob_sandbox::{Code, Launcher, Sandbox};

use super::{
    external::{ExternalBot, Protocol},
    files::read_code,
    output::{LanguageFlag, Reporter, printable},
};

/// The limits of every command that runs bots.
#[derive(Clone, Copy, clap::Args)]
pub struct LimitFlags {
    /// Operations that a Rhai or WebAssembly bot may use in a turn [default: 1000000, or in a replay the record's]
    #[arg(long = "budget", value_name = "OPS")]
    pub given_budget: Option<Budget>,
    /// Seconds that an exec: or botzone: program may take over a turn
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    exec_timeout: Duration,
}

impl LimitFlags {
    pub fn budget(self) -> Budget {
        self.given_budget.unwrap_or_default()
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.parse().ok().filter(|seconds| (0.001..=f64::from(u32::MAX)).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("write a number of seconds from 0.001 up, such as 10 or 0.25")
}

/// A bot that has been read and checked. It can be started any number of times.
#[derive(Clone)]
pub struct LoadedBot {
    /// As it was given on the command line.
    pub name: String,
    /// For results and records: the name, with any constants that were changed.
    pub label: String,
    source: Program,
    language: LanguageFlag,
}

#[derive(Clone)]
enum Program {
    Sandboxed(Code),
    ShellCommand(Protocol, String),
}

impl LoadedBot {
    /// Fails if the bot cannot be read or does not compile.
    pub fn load(name: &str, language: LanguageFlag) -> anyhow::Result<Self> {
        let source = match name.split_once(':') {
            Some((prefix @ ("exec" | "botzone"), command)) => {
                ensure!(!command.trim().is_empty(), "{prefix}: needs a command after it");
                let protocol = if prefix == "exec" { Protocol::Exec } else { Protocol::Botzone };
                Program::ShellCommand(protocol, command.to_owned())
            }
            Some(("house", house)) => {
                let house = house.parse().map_err(|cause| anyhow!("{name}: {cause}"))?;
                Program::Sandboxed(Code::new(house_code(house)))
            }
            _ => {
                ensure!(
                    Path::new(name).exists() || name.parse::<House>().is_err(),
                    "there is no file {name}. For the house bot, write house:{name}"
                );
                let code = read_code(Path::new(name))?;
                require_compiles(name, &code, language)?;
                Program::Sandboxed(code)
            }
        };
        Ok(Self { name: name.to_owned(), label: name.to_owned(), source, language })
    }

    pub fn code(&self) -> anyhow::Result<&Code> {
        match &self.source {
            Program::Sandboxed(code) if code.kind() == BotKind::Rhai => Ok(code),
            _ => bail!("{} is not a Rhai bot", self.name),
        }
    }

    /// A text that changes when the bot does. `None` for an external program.
    pub fn identity(&self) -> Option<&str> {
        match &self.source {
            Program::Sandboxed(code) => Some(code.text()),
            Program::ShellCommand(..) => None,
        }
    }

    /// The value of a top-level constant and whether it is whole, if it is written as a plain number.
    /// Fails if there is no such constant.
    pub fn constant(&self, name: &str) -> anyhow::Result<Option<(f64, bool)>> {
        let code = self.code()?.text();
        let spans = constant_spans(code);
        let Some(span) = spans.iter().rfind(|span| span.name == name) else {
            let names: Vec<_> = spans.iter().map(|span| span.name.as_str()).collect();
            let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            bail!("{} has no top-level constant {name}; it has {known}", self.name);
        };
        Ok(span.number_in(code))
    }

    /// Each of `values` is the name of a constant, and Rhai code for it. Fails if that does not compile.
    pub fn with_constants<'a>(
        &self,
        values: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> anyhow::Result<Self> {
        let code = self.code()?.text();
        let code = Code::new(&with_constants(code, &constant_spans(code), values));
        require_compiles(&self.name, &code, self.language)?;
        Ok(Self { source: Program::Sandboxed(code), ..self.clone() })
    }

    pub fn start(&self, limits: LimitFlags) -> anyhow::Result<RunningBot> {
        let process = match &self.source {
            Program::Sandboxed(code) => {
                BotProcess::Sandboxed(code.clone(), Sandbox::new(Launcher::this_program()?))
            }
            Program::ShellCommand(protocol, command) => {
                BotProcess::External(ExternalBot::new(*protocol, command, limits.exec_timeout))
            }
        };
        Ok(RunningBot {
            name: self.name.clone(),
            label: self.label.clone(),
            process,
            language: self.language,
        })
    }
}

fn require_compiles(file: &str, code: &Code, language: LanguageFlag) -> anyhow::Result<()> {
    if let Err(failure) = Sandbox::new(Launcher::this_program()?).check(code)? {
        let reporter = Reporter { file, code: code.text(), language };
        bail!("the bot does not compile\n{}", reporter.failure(&failure));
    }
    Ok(())
}

/// A bot with a process of its own.
pub struct RunningBot {
    pub name: String,
    pub label: String,
    process: BotProcess,
    language: LanguageFlag,
}

enum BotProcess {
    Sandboxed(Code, Sandbox),
    External(ExternalBot),
}

/// What a bot of either kind did in one turn.
pub struct Decision {
    pub choice: Result<Direction, Forfeit>,
    pub memory: Memory,
    /// `None` for an external bot, which has no budget.
    pub ops: Option<u64>,
    pub notes: Notes,
}

pub struct Forfeit {
    pub reason: Reason,
    pub explanation: String,
}

impl RunningBot {
    pub fn decide(&mut self, request: &TurnRequest) -> anyhow::Result<Decision> {
        match &mut self.process {
            BotProcess::Sandboxed(code, sandbox) => {
                let report = sandbox.play(code, request)?;
                let reporter =
                    Reporter { file: &self.name, code: code.text(), language: self.language };
                let choice = report.choice.map_err(|failure| Forfeit {
                    reason: failure.reason(),
                    explanation: reporter.failure(&failure),
                });
                Ok(Decision {
                    choice,
                    memory: report.memory,
                    ops: Some(report.ops),
                    notes: report.notes,
                })
            }
            BotProcess::External(bot) => {
                let reply = bot.ask(request)?;
                let memory = reply.as_ref().map(|(_, memory)| memory.clone()).unwrap_or_default();
                let choice = reply.map(|(direction, _)| direction).map_err(|fault| Forfeit {
                    reason: fault.reason(),
                    explanation: printable(&format!("{}: {fault}", self.name)),
                });
                Ok(Decision { choice, memory, ops: None, notes: Notes::default() })
            }
        }
    }
}

impl Decision {
    /// The part of it that a [`kob_rules::Match`] needs.
    pub fn answer(&self) -> Answer {
        let choice = self.choice.as_ref().copied().map_err(|forfeit| forfeit.reason);
        Answer { choice, memory: self.memory.clone() }
    }
}
