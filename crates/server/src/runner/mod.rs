//! Answers "which move, for this code, position, memory and seed?" A job carries all of its state,
//! so it can go to a pool in this process or to any `kob runner`.

mod job;
mod pool;
mod remote;
mod switchboard;

use std::{sync::Arc, time::Duration};

use kob_protocol::{Failure, TurnReport};
use kob_rules::TurnRequest;
use kob_sandbox::Code;
use tokio::sync::watch;

pub use self::{
    job::{BotJob, JobExecutor, JobOutput, Lane, RunnerError},
    pool::{LocalPools, SandboxPool},
    remote::RemoteBots,
    switchboard::{LocalSwitchboard, RemoteCall, RemoteMove, RemoteRequest, Switchboard},
};
use crate::common::Load;

/// Checks bots and plays their turns, wherever its [`JobExecutor`] runs them.
#[derive(Clone)]
pub struct Runner {
    executor: Arc<dyn JobExecutor>,
    /// This machine's cores, or the workers of all the cluster's runners.
    pub cores: watch::Receiver<usize>,
    pub remote: RemoteBots,
}

impl Runner {
    pub fn new(executor: impl JobExecutor + 'static, remote: RemoteBots) -> Self {
        Self { cores: executor.cores(), executor: Arc::new(executor), remote }
    }

    /// How many of this process's live jobs are running, and how many wait.
    pub fn load(&self) -> Load {
        self.executor.load(Lane::Live)
    }

    /// Compiles a bot. The inner error is the bot's fault, and the outer one is not.
    pub async fn check(&self, code: Code) -> Result<Result<(), Failure>, RunnerError> {
        match self.executor.run(Lane::Live, BotJob { code, turn: None }).await? {
            JobOutput::Checked(verdict) => Ok(verdict),
            JobOutput::Played(..) => Err(wrong_output()),
        }
    }

    /// Plays a turn, and also gives the CPU time that it took.
    pub async fn play(
        &self,
        lane: Lane,
        code: Code,
        turn: TurnRequest,
    ) -> Result<(TurnReport, Duration), RunnerError> {
        if let Some(bot) = code.remote_bot() {
            return Ok((self.remote.play(bot, turn).await?, Duration::ZERO));
        }
        match self.executor.run(lane, BotJob { code, turn: Some(turn) }).await? {
            JobOutput::Played(report, cpu) => Ok((report, cpu)),
            JobOutput::Checked(_) => Err(wrong_output()),
        }
    }
}

fn wrong_output() -> RunnerError {
    RunnerError::Failed("a runner answered a question that was not asked".to_owned())
}
