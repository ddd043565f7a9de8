//! How many workers the cluster has, which decides how many games are played at once.

use std::{collections::HashMap, time::Duration};

use serde::{Deserialize, Serialize};
use tokio::{
    sync::watch,
    time::{Instant, timeout},
};

use super::remote::{HEARTBEAT, SILENCE};
use crate::{
    cluster::bus::{Bus, Subject},
    common::ServerResult,
};

/// A runner of another version is logged this often.
const WARN_EVERY: Duration = Duration::from_secs(60);

/// Every version reads every other's, so these fields stay.
#[derive(Serialize, Deserialize)]
pub struct Presence {
    pub version: u32,
    pub runner: u64,
    pub workers: u16,
}

pub async fn count_workers(bus: &Bus) -> ServerResult<watch::Receiver<usize>> {
    let mut inbox = bus.listen::<Presence>(Subject::AllRunners).await?;
    let (total, followers) = watch::channel(0);
    tokio::spawn(async move {
        let (mut runners, mut warned_at) = (HashMap::new(), None::<Instant>);
        loop {
            match timeout(HEARTBEAT, inbox.next()).await {
                Ok(Some((Presence { version: Subject::VERSION, runner, workers }, _))) => {
                    runners.insert(runner, (workers, Instant::now()));
                }
                Ok(Some((Presence { version, .. }, _)))
                    if warned_at.is_none_or(|moment| moment.elapsed() > WARN_EVERY) =>
                {
                    warned_at = Some(Instant::now());
                    let ours = Subject::VERSION;
                    tracing::warn!(version, ours, "a runner of another version gets no work");
                }
                Ok(None) => return,
                _ => {}
            }
            runners.retain(|_, (_, heard_at)| heard_at.elapsed() < SILENCE);
            let workers = runners.values().map(|&(workers, _)| usize::from(workers)).sum();
            if workers != *total.borrow() {
                match workers {
                    0 => tracing::warn!("no runner is connected, so bots cannot play"),
                    _ => tracing::info!(workers, "the runners have changed"),
                }
                total.send_replace(workers);
            }
        }
    });
    Ok(followers)
}
