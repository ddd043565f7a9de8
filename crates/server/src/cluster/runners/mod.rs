//! Bots' turns in a cluster. A `dispatcher` sends each job to the `service` of some `kob runner`,
//! and keeps a `census` of the runners from their heartbeats.

mod census;
mod dispatcher;
mod modules;
mod service;

use std::sync::Arc;

use kob_store::Store;
use serde::{Deserialize, Serialize};

use self::dispatcher::NatsDispatcher;
pub use self::service::serve_as_runner;
use super::{bus::Bus, switchboard::NatsSwitchboard};
use crate::{
    common::{ServerResult, Timings},
    runner::{JobOutput, RemoteBots, Runner, RunnerError},
};

/// For a web node or a matchmaker.
pub async fn cluster_runner(
    bus: &Bus,
    store: &Store,
    timings: &Arc<Timings>,
    switchboard: NatsSwitchboard,
) -> ServerResult<Runner> {
    let dispatcher = NatsDispatcher::start(bus.clone(), store.clone(), timings.clone()).await?;
    Ok(Runner::new(dispatcher, RemoteBots::new(switchboard, store.clone(), timings.clone())))
}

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
    /// With the address to send it to.
    NeedsModule(u64),
    Finished(Result<Box<JobOutput>, RunnerError>),
}
