//! A piece of work for a sandbox, and the trait for whatever gets it done. In a cluster these types
//! go over NATS, so their serialised form must not change within a version of the subjects.

use std::time::Duration;

use async_trait::async_trait;
use kob_protocol::{ErrorCode, Failure, TurnReport};
use kob_rules::TurnRequest;
use kob_sandbox::Code;
use kob_store::StoreError;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use crate::common::{Load, ServerError, internal};

/// Runs jobs: in this process's pools, or on the runners of a cluster.
#[async_trait]
pub trait JobExecutor: Send + Sync {
    /// The jobs of a lane start in the order that they came.
    async fn run(&self, lane: Lane, job: BotJob) -> Result<JobOutput, RunnerError>;

    /// How many of this process's jobs in the lane are running, and how many wait.
    fn load(&self, lane: Lane) -> Load;

    /// How many cores run jobs. In a cluster it changes as runners join and leave.
    fn cores(&self) -> watch::Receiver<usize>;
}

/// A job's priority. A turn cannot be interrupted, so with one queue a live game would wait behind
/// a slow bot's turn. Instead each lane has its own sandboxes, and the operating system gives the
/// live ones the CPU first.
#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    /// Live games, and the check of a bot that is being saved.
    Live,
    /// Turns of a game in somebody's browser.
    Sparring,
    /// The games of the ladder, tournaments, lessons and assignments.
    Scheduled,
}

impl Lane {
    /// In the order of `lane as usize`.
    pub const ALL: [Self; 3] = [Self::Live, Self::Sparring, Self::Scheduled];
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BotJob {
    pub code: Code,
    /// `None` only to compile the code.
    pub turn: Option<TurnRequest>,
}

#[derive(Serialize, Deserialize)]
pub enum JobOutput {
    Checked(Result<(), Failure>),
    /// With the CPU time that it took.
    Played(TurnReport, Duration),
}

/// Never the bot's fault.
#[derive(Debug, thiserror::Error, Serialize, Deserialize)]
pub enum RunnerError {
    #[error("no runner is connected")]
    NoRunner,
    #[error("{0}")]
    Failed(String),
}

impl From<StoreError> for RunnerError {
    fn from(error: StoreError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<RunnerError> for ServerError {
    fn from(error: RunnerError) -> Self {
        match error {
            RunnerError::NoRunner => ErrorCode::NoRunner.into(),
            RunnerError::Failed(cause) => internal(cause),
        }
    }
}
