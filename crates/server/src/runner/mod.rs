//! Answers "which move, for this code, position, memory and seed?" A job carries all of its state,
//! so it can go to a pool in this process or to any `kob runner`.

mod census;
mod places;
mod pool;
mod remote;
mod service;

use std::{sync::Arc, time::Duration};

use kob_protocol::{ErrorCode, Failure, TurnReport};
use kob_rules::TurnRequest;
use kob_sandbox::{Code, Launcher};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

pub use self::{
    places::{Place, Places},
    service::serve_as_runner,
};
use self::{pool::Pool, remote::Dispatcher};
use crate::{
    cluster::bus::Bus,
    common::{ServerError, ServerResult, internal},
};

/// Each has sandboxes of its own, and the system lets the live ones go first. A queue could not: a
/// turn cannot be interrupted, so a live game would wait behind a slow bot's.
#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    Live,
    /// Turns of a game in somebody's browser.
    Sparring,
    /// The ladder's and the tournaments'.
    Scheduled,
}

impl Lane {
    pub const ALL: [Self; 3] = [Self::Live, Self::Sparring, Self::Scheduled];
}

#[derive(Serialize, Deserialize)]
struct Job {
    code: Code,
    /// `None` to compile and no more.
    turn: Option<TurnRequest>,
}

#[derive(Serialize, Deserialize)]
enum Done {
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

impl From<RunnerError> for ServerError {
    fn from(error: RunnerError) -> Self {
        match error {
            RunnerError::NoRunner => ErrorCode::NoRunner.into(),
            RunnerError::Failed(cause) => internal(cause),
        }
    }
}

#[derive(Clone)]
pub struct Runner {
    transport: Arc<Transport>,
    /// This machine's cores, or all the runners' workers.
    pub cores: watch::Receiver<usize>,
}

enum Transport {
    Here([Pool; 3]),
    Cluster(Dispatcher),
}

impl Runner {
    pub fn here(launcher: &Launcher, cores: usize, workers: impl Fn(Lane) -> usize) -> Self {
        let pools = Lane::ALL.map(|lane| Pool::new(launcher.clone(), lane, workers(lane)));
        Self { transport: Arc::new(Transport::Here(pools)), cores: watch::channel(cores).1 }
    }

    pub async fn in_a_cluster(bus: &Bus) -> ServerResult<Self> {
        let cores = census::count_workers(bus).await?;
        let dispatcher = Dispatcher::new(bus.clone(), cores.clone());
        Ok(Self { transport: Arc::new(Transport::Cluster(dispatcher)), cores })
    }

    /// How many of this process's live jobs are running, and how many wait.
    pub fn load(&self) -> (u64, u64) {
        match &*self.transport {
            Transport::Here(pools) => pools[Lane::Live as usize].places.load(),
            Transport::Cluster(dispatcher) => dispatcher.places[Lane::Live as usize].load(),
        }
    }

    pub async fn check(&self, code: Code) -> Result<Result<(), Failure>, RunnerError> {
        match self.run(Lane::Live, Job { code, turn: None }).await? {
            Done::Checked(verdict) => Ok(verdict),
            Done::Played(..) => Err(out_of_turn()),
        }
    }

    /// With the CPU time that the turn took.
    pub async fn play(
        &self,
        lane: Lane,
        code: Code,
        turn: TurnRequest,
    ) -> Result<(TurnReport, Duration), RunnerError> {
        match self.run(lane, Job { code, turn: Some(turn) }).await? {
            Done::Played(report, cpu) => Ok((report, cpu)),
            Done::Checked(_) => Err(out_of_turn()),
        }
    }

    async fn run(&self, lane: Lane, job: Job) -> Result<Done, RunnerError> {
        match &*self.transport {
            Transport::Here(pools) => pools[lane as usize].run(job).await,
            Transport::Cluster(dispatcher) => dispatcher.run(lane, &job).await,
        }
    }
}

fn out_of_turn() -> RunnerError {
    RunnerError::Failed("a runner answered a question that was not asked".to_owned())
}
