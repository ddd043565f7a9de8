//! How many workers the cluster has, which decides how many games are played at once.

use std::{collections::HashMap, sync::Arc, time::Duration};

use tokio::{
    sync::watch,
    time::{Instant, timeout},
};

use super::RunnerHeartbeat;
use crate::{
    cluster::bus::{Bus, Subject, Subscription},
    common::{ServerResult, Timings},
};

/// A runner of another version is logged this often.
const WARN_EVERY: Duration = Duration::from_secs(60);

struct KnownRunner {
    workers: u16,
    heard_at: Instant,
}

/// The count starts at zero, and follows the runners' heartbeats from then on.
pub async fn count_workers(
    bus: &Bus,
    timings: Arc<Timings>,
) -> ServerResult<watch::Receiver<usize>> {
    let heartbeats = bus.subscribe(Subject::AllRunners).await?;
    let (total, receiver) = watch::channel(0);
    tokio::spawn(keep_count(heartbeats, total, timings));
    Ok(receiver)
}

async fn keep_count(
    mut heartbeats: Subscription<RunnerHeartbeat>,
    total: watch::Sender<usize>,
    timings: Arc<Timings>,
) {
    let mut runners = HashMap::new();
    let mut warned_at: Option<Instant> = None;
    loop {
        match timeout(timings.runner_heartbeat, heartbeats.next()).await {
            Ok(Some((RunnerHeartbeat { version: Subject::VERSION, runner, workers }, _))) => {
                runners.insert(runner, KnownRunner { workers, heard_at: Instant::now() });
            }
            Ok(Some((RunnerHeartbeat { version, .. }, _))) => {
                if warned_at.is_none_or(|moment| moment.elapsed() > WARN_EVERY) {
                    warned_at = Some(Instant::now());
                    let ours = Subject::VERSION;
                    tracing::warn!(version, ours, "a runner of another version gets no work");
                }
            }
            Ok(None) => return,
            Err(_timed_out) => {}
        }
        runners.retain(|_, runner| runner.heard_at.elapsed() < timings.runner_silence);
        let workers = runners.values().map(|runner| usize::from(runner.workers)).sum();
        if workers != *total.borrow() {
            match workers {
                0 => tracing::warn!("no runner is connected, so bots cannot play"),
                _ => tracing::info!(workers, "the runners have changed"),
            }
            total.send_replace(workers);
        }
    }
}
