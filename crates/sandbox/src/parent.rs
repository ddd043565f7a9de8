//! The parent's side of a sandbox: it starts a child, sends it requests, and replaces it.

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

use kob_protocol::{BotKind, CODE_BYTES, Failure, OpsProfile, Problem, TurnReport};
use kob_rules::{Budget, TurnRequest};

use crate::{
    Code, limits, messages,
    messages::{ChildReply, ChildRequest, RequestResult, Source, Work},
};

const NICENESS: i32 = 10;
const ATTEMPTS: u32 = 3;
/// A child that is stuck or stopped uses no CPU, so the CPU backstop never ends it. The parent waits
/// this many times the backstop, which is long enough for a child that is only short of a core.
const WATCHDOG_FACTOR: u64 = 15;

/// No child could answer the request, and it was not the bot's fault.
#[derive(Debug, thiserror::Error)]
pub enum SandboxError {
    #[error("the process that runs bots failed: {0}")]
    Process(io::Error),
    /// Ask again, with [`Code::of_module`].
    #[error("the module has not been fetched")]
    NeedsModule,
}

/// The `kob` binary to start children from.
#[derive(Clone)]
pub struct Launcher {
    program: PathBuf,
    is_low_priority: bool,
}

impl Launcher {
    pub fn this_program() -> io::Result<Self> {
        // On Linux this path stays the running program even after an upgrade replaces the file.
        if cfg!(target_os = "linux") {
            return Ok(Self::of("/proc/self/exe".into()));
        }
        Ok(Self::of(std::env::current_exe()?))
    }

    pub fn of(program: PathBuf) -> Self {
        Self { program, is_low_priority: false }
    }

    /// For children that give way to all other work. They still get about a tenth of a busy core.
    pub fn with_low_priority(self) -> Self {
        Self { is_low_priority: true, ..self }
    }

    /// For one of the program's hidden subcommands. It inherits nothing that it does not need.
    pub fn command(&self, subcommand: &str) -> Command {
        let mut command = Command::new(&self.program);
        if self.is_low_priority {
            // SAFETY: `nice` is one or two system calls, and takes no lock. If it fails, the child
            // runs as any other.
            unsafe {
                command.pre_exec(|| {
                    libc::nice(NICENESS);
                    Ok(())
                });
            }
        }
        command.arg0("kob").arg(subcommand).env_clear().current_dir("/").stderr(Stdio::null());
        // Ctrl+C is for the parent, which decides when its children end.
        command.process_group(0);
        command
    }
}

/// One child at a time, started on demand and replaced when it dies. Calls block.
pub struct Sandbox {
    launcher: Launcher,
    process: Option<ChildProcess>,
    cpu_used: Duration,
}

impl Sandbox {
    pub fn new(launcher: Launcher) -> Self {
        Self { launcher, process: None, cpu_used: Duration::ZERO }
    }

    /// The CPU time of all its requests so far. One that ended its child counts by the wall clock.
    pub fn cpu_used(&self) -> Duration {
        self.cpu_used
    }

    /// Compiles the code. The inner error is the bot's fault, and the outer one is not.
    pub fn check(&mut self, code: &Code) -> Result<Result<(), Failure>, SandboxError> {
        Ok(match self.ask(code, Work::Compile)? {
            RequestResult::Compiled(result) => result,
            // The code was too long, or compiling it ended the child.
            RequestResult::Played(report) => report.choice.map(drop),
            _ => return Err(unexpected_reply()),
        })
    }

    /// What the checker finds in code that compiles.
    pub fn warnings(&mut self, code: &Code) -> Result<Vec<Failure>, SandboxError> {
        match self.ask(code, Work::Warn)? {
            RequestResult::Warnings(warnings) => Ok(warnings),
            // The checker went over a limit. That is no fault of the bot's.
            RequestResult::Played(_) => Ok(Vec::new()),
            _ => Err(unexpected_reply()),
        }
    }

    pub fn play(&mut self, code: &Code, turn: &TurnRequest) -> Result<TurnReport, SandboxError> {
        match self.ask(code, Work::Play(turn))? {
            RequestResult::Played(report) => Ok(report),
            _ => Err(unexpected_reply()),
        }
    }

    /// `None` if the turn went over a limit other than the budget.
    pub fn profile(
        &mut self,
        code: &Code,
        turn: &TurnRequest,
    ) -> Result<Option<OpsProfile>, SandboxError> {
        match self.ask(code, Work::Profile(turn))? {
            RequestResult::Profiled(profile) => Ok(profile),
            RequestResult::Played(_) => Ok(None),
            _ => Err(unexpected_reply()),
        }
    }

    fn ask(
        &mut self,
        code: &Code,
        work: Work<&TurnRequest>,
    ) -> Result<RequestResult, SandboxError> {
        if code.text().len() > CODE_BYTES {
            return Ok(RequestResult::Played(TurnReport::failed(Problem::CodeTooLong)));
        }
        match self.ask_until_answered(code, work).map_err(SandboxError::Process)? {
            RequestResult::NeedSource => Err(SandboxError::NeedsModule),
            result => Ok(result),
        }
    }

    fn ask_until_answered(
        &mut self,
        code: &Code,
        work: Work<&TurnRequest>,
    ) -> io::Result<RequestResult> {
        for _ in 1..ATTEMPTS {
            match self.attempt(code, work) {
                Ok(result) => return Ok(result),
                Err(error) => tracing::warn!(%error, "a bot's process failed; trying a new one"),
            }
        }
        self.attempt(code, work)
    }

    fn attempt(&mut self, code: &Code, work: Work<&TurnRequest>) -> io::Result<RequestResult> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => ChildProcess::start(&self.launcher)?,
        };
        let asked_at = Instant::now();
        match process.ask(code, work) {
            Ok(reply) => {
                self.cpu_used += reply.cpu_used.saturating_sub(process.cpu_used);
                process.cpu_used = reply.cpu_used;
                if !reply.is_leaking {
                    self.process = Some(process);
                }
                Ok(reply.result)
            }
            Err(error) => {
                self.cpu_used += asked_at.elapsed();
                // The exit status says whether the bot ended the child by going over a limit.
                let problem = process.stop().and_then(limits::problem_for).ok_or(error)?;
                Ok(RequestResult::Played(TurnReport::failed(problem)))
            }
        }
    }
}

fn unexpected_reply() -> SandboxError {
    SandboxError::Process(io::Error::other("it answered a question that was not asked"))
}

struct ChildProcess {
    child: Child,
    socket: BufReader<UnixStream>,
    /// The budget that the socket's timeout is set for.
    timeout_budget: Option<Budget>,
    /// As of its last reply.
    cpu_used: Duration,
}

impl ChildProcess {
    fn start(launcher: &Launcher) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let child = launcher
            .command("sandbox")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .spawn()?;
        Ok(Self {
            child,
            socket: BufReader::new(ours),
            timeout_budget: None,
            cpu_used: Duration::ZERO,
        })
    }

    fn ask(&mut self, code: &Code, work: Work<&TurnRequest>) -> io::Result<ChildReply> {
        let budget = match work {
            Work::Play(turn) | Work::Profile(turn) => turn.budget,
            Work::Compile | Work::Warn => Budget::STANDARD,
        };
        if self.timeout_budget != Some(budget) {
            let timeout = Some(Duration::from_millis(budget.backstop_ms() * WATCHDOG_FACTOR));
            self.socket.get_ref().set_read_timeout(timeout)?;
            self.socket.get_ref().set_write_timeout(timeout)?;
            self.timeout_budget = Some(budget);
        }
        let mut exchange = |source| {
            messages::send(self.socket.get_mut(), &ChildRequest { hash: code.hash, source, work })?;
            messages::receive::<ChildReply>(&mut self.socket)
        };
        let reply = exchange(None)?;
        if matches!(reply.result, RequestResult::NeedSource)
            && let Some(program) = code.program()
        {
            let is_a_module = code.kind() == BotKind::Wasm;
            return exchange(Some(Source { is_a_module, bytes: program.to_vec() }));
        }
        Ok(reply)
    }

    /// Gives the exit status, if the child had ended by itself.
    fn stop(&mut self) -> Option<i32> {
        _ = self.child.kill();
        self.child.wait().ok()?.code()
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        self.stop();
    }
}
