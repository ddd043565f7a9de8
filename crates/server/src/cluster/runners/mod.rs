//! Bots' turns in a cluster. A `dispatcher` sends each job to the `service` of some `kob runner`,
//! and keeps a `census` of the runners from their heartbeats.

mod census;
mod dispatcher;
mod service;

use serde::{Deserialize, Serialize};

pub use self::{dispatcher::NatsDispatcher, service::serve_as_runner};
use crate::runner::{JobOutput, RunnerError};

/// Every version reads every other's, so these fields must stay.
#[derive(Serialize, Deserialize)]
struct RunnerHeartbeat {
    version: u32,
    /// A random id.
    runner: u64,
    workers: u16,
}

/// What a runner sends back for a job.
#[derive(Serialize, Deserialize)]
enum JobReply {
    /// It is repeated while a job lasts, so that a slow job can be told from a dead runner.
    Working,
    Finished(Result<Box<JobOutput>, RunnerError>),
}
