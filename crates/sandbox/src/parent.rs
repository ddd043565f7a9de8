//! The outside of a sandbox.

use std::{
    io::{self, BufReader},
    os::{
        fd::OwnedFd,
        unix::{net::UnixStream, process::CommandExt},
    },
    path::PathBuf,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use kob_protocol::{CODE_BYTES, Failure, Problem, TurnReport};
use kob_rules::{Budget, TurnRequest};

use crate::{
    limits, messages,
    messages::{Answer, Code, Job, Reply},
};

const NICENESS: i32 = 10;
const ATTEMPTS: u32 = 3;
/// The watchdog, as a multiple of the CPU backstop. It catches a child that is stuck or stopped,
/// and must be long enough never to catch one that is only short of a core.
const PATIENCE: u64 = 15;

/// No child could finish the job, and it was not the bot's fault.
#[derive(Debug, thiserror::Error)]
#[error("the process that runs bots failed: {0}")]
pub struct SandboxError(pub io::Error);

/// The `kob` binary to start children from.
#[derive(Clone)]
pub struct Launcher {
    program: PathBuf,
    yields: bool,
}

impl Launcher {
    pub fn this_program() -> io::Result<Self> {
        // On Linux this path stays the running program even after an upgrade replaces the file.
        let linux = cfg!(target_os = "linux");
        Ok(Self::of(if linux { "/proc/self/exe".into() } else { std::env::current_exe()? }))
    }

    pub fn of(program: PathBuf) -> Self {
        Self { program, yields: false }
    }

    /// For children that give way to all other work. They still get about a tenth of a busy core.
    pub fn yielding(self) -> Self {
        Self { yields: true, ..self }
    }
}

/// One child at a time, started on demand and replaced when it dies. Calls block.
pub struct Sandbox {
    launcher: Launcher,
    process: Option<Process>,
    cpu: Duration,
}

impl Sandbox {
    pub fn new(launcher: Launcher) -> Self {
        Self { launcher, process: None, cpu: Duration::ZERO }
    }

    /// The CPU time of all its jobs so far. A job that ended its child counts by the wall clock.
    pub fn cpu_used(&self) -> Duration {
        self.cpu
    }

    pub fn check(&mut self, code: &Code) -> Result<Result<(), Failure>, SandboxError> {
        Ok(match self.ask(code, None)? {
            Answer::Compiled(verdict) => verdict,
            Answer::Played(report) => report.choice.map(drop),
            Answer::NeedSource => return Err(out_of_turn()),
        })
    }

    pub fn play(&mut self, code: &Code, turn: &TurnRequest) -> Result<TurnReport, SandboxError> {
        match self.ask(code, Some(turn))? {
            Answer::Played(report) => Ok(report),
            _ => Err(out_of_turn()),
        }
    }

    fn ask(&mut self, code: &Code, turn: Option<&TurnRequest>) -> Result<Answer, SandboxError> {
        if code.text.len() > CODE_BYTES {
            return Ok(Answer::Played(TurnReport::failed(Problem::CodeTooLong)));
        }
        let mut attempts = 1..ATTEMPTS;
        loop {
            match self.attempt(code, turn) {
                Err(error) if attempts.next().is_some() => {
                    tracing::warn!(%error, "a bot's process failed; trying a new one");
                }
                outcome => return outcome.map_err(SandboxError),
            }
        }
    }

    fn attempt(&mut self, code: &Code, turn: Option<&TurnRequest>) -> io::Result<Answer> {
        let mut process = self.process.take().map_or_else(|| Process::start(&self.launcher), Ok)?;
        let asked_at = Instant::now();
        match process.ask(code, turn) {
            Ok(reply) => {
                self.cpu +=
                    reply.cpu.saturating_sub(std::mem::replace(&mut process.cpu, reply.cpu));
                self.process = (!reply.worn_out).then_some(process);
                Ok(reply.answer)
            }
            Err(error) => {
                self.cpu += asked_at.elapsed();
                let problem = process.stop().and_then(limits::problem_for).ok_or(error)?;
                Ok(Answer::Played(TurnReport::failed(problem)))
            }
        }
    }
}

fn out_of_turn() -> SandboxError {
    SandboxError(io::Error::other("it answered a question that was not asked"))
}

struct Process {
    child: Child,
    socket: BufReader<UnixStream>,
    /// The budget that the socket's timeout is set for.
    watched: Option<Budget>,
    cpu: Duration,
}

impl Process {
    fn start(launcher: &Launcher) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let mut command = Command::new(&launcher.program);
        if launcher.yields {
            // SAFETY: `nice` is one or two system calls, and takes no lock. If it fails, the child
            // runs as any other.
            unsafe { command.pre_exec(|| Ok(_ = libc::nice(NICENESS))) };
        }
        let child = command
            .arg0("kob")
            .arg("sandbox")
            .env_clear()
            .current_dir("/")
            // Ctrl+C is for the parent, which decides when its children end.
            .process_group(0)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { child, socket: BufReader::new(ours), watched: None, cpu: Duration::ZERO })
    }

    fn ask(&mut self, code: &Code, turn: Option<&TurnRequest>) -> io::Result<Reply> {
        let budget = turn.map_or(Budget::STANDARD, |turn| turn.budget);
        if self.watched.replace(budget) != Some(budget) {
            let patience = Some(Duration::from_millis(budget.backstop_ms() * PATIENCE));
            self.socket.get_ref().set_read_timeout(patience)?;
            self.socket.get_ref().set_write_timeout(patience)?;
        }
        let mut exchange = |source| {
            messages::send(self.socket.get_mut(), &Job { hash: code.hash, source, turn })?;
            messages::receive::<Reply>(&mut self.socket)
        };
        match exchange(None)? {
            Reply { answer: Answer::NeedSource, .. } => exchange(Some(code.text.clone())),
            reply => Ok(reply),
        }
    }

    /// Gives the exit status, if the child had ended by itself.
    fn stop(&mut self) -> Option<i32> {
        _ = self.child.kill();
        self.child.wait().ok()?.code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}
