//! Sends jobs to the runners of a cluster. A turn gives the same answer wherever it runs and however
//! often, so one that may have been lost is simply sent again.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use kob_store::Store;
use tokio::{
    sync::watch,
    time::{Instant, sleep, timeout},
};

use super::{JobReply, census, modules};
use crate::{
    cluster::bus::{Bus, Delivery, Subject},
    common::{Load, ResizableSemaphore, ServerResult, Timings, random_bits},
    runner::{BotJob, JobExecutor, JobOutput, Lane, RunnerError},
};

/// The exponential backoff between offers, while other processes have all the workers.
const FIRST_BACKOFF: Duration = Duration::from_millis(1);
const LONGEST_BACKOFF: Duration = Duration::from_millis(32);

type JobResult = Result<JobOutput, RunnerError>;

pub struct NatsDispatcher {
    bus: Bus,
    /// For modules.
    store: Store,
    timings: Arc<Timings>,
    workers: watch::Receiver<usize>,
    /// NATS keeps no queue, so jobs wait here. Each lane has a permit for each of the workers.
    lanes: [ResizableSemaphore; 3],
}

#[async_trait]
impl JobExecutor for NatsDispatcher {
    async fn run(&self, lane: Lane, job: BotJob) -> JobResult {
        let patience = match (lane, &job.turn) {
            (Lane::Scheduled, _) => Duration::MAX,
            (Lane::Live, Some(_)) => self.timings.runner_patience_game,
            _ => self.timings.runner_patience_page,
        };
        tokio::select! {
            result = self.offer_until_done(lane, &job) => result,
            () = self.until_without_runners_for(patience) => Err(RunnerError::NoRunner),
        }
    }

    fn load(&self, lane: Lane) -> Load {
        self.lanes[lane as usize].load()
    }

    fn cores(&self) -> watch::Receiver<usize> {
        self.workers.clone()
    }
}

impl NatsDispatcher {
    pub async fn start(bus: Bus, store: Store, timings: Arc<Timings>) -> ServerResult<Self> {
        let workers = census::count_workers(&bus, timings.clone()).await?;
        let lanes =
            Lane::ALL.map(|_| ResizableSemaphore::following(workers.clone(), |count| count));
        Ok(Self { bus, store, timings, workers, lanes })
    }

    async fn offer_until_done(&self, lane: Lane, job: &BotJob) -> JobResult {
        let _permit = self.lanes[lane as usize].acquire().await;
        let mut backoff = FIRST_BACKOFF;
        let mut first_failure = None;
        loop {
            match self.offer(lane, job).await {
                Ok(Some(Ok(output))) => return Ok(output),
                Ok(Some(Err(error))) => {
                    let failing_for = first_failure.get_or_insert_with(Instant::now).elapsed();
                    if failing_for >= self.timings.runner_recovery {
                        return Err(error);
                    }
                    tracing::warn!(%error, "a runner failed, so its job is offered again");
                }
                Ok(None) | Err(_) => {}
            }
            sleep(backoff).await;
            backoff = LONGEST_BACKOFF.min(backoff * 2);
            _ = self.workers.clone().wait_for(|&workers| workers > 0).await;
        }
    }

    /// `None` if no runner was free, or if the one that took the job fell silent.
    async fn offer(&self, lane: Lane, job: &BotJob) -> ServerResult<Option<JobResult>> {
        self.bus.require_connected()?;
        let reply_to = Subject::JobReplies(random_bits()?);
        let mut replies = self.bus.subscribe(reply_to).await?;
        self.bus.publish_with_reply(Subject::Jobs(lane), reply_to, job).await?;
        while let Ok(delivery) = timeout(self.timings.runner_silence, replies.delivery()).await {
            match delivery {
                Some(Delivery::Message(JobReply::Working, _)) => {}
                Some(Delivery::Message(JobReply::NeedsModule(address), _)) => {
                    let module = self.store.module(job.code.text()).await?;
                    modules::send(&self.bus, address, module).await?;
                }
                Some(Delivery::Message(JobReply::Finished(result), _)) => {
                    return Ok(Some(result.map(|output| *output)));
                }
                Some(Delivery::NoResponders) | None => return Ok(None),
            }
        }
        tracing::warn!("a runner fell silent, so its job is offered again");
        Ok(None)
    }

    async fn until_without_runners_for(&self, patience: Duration) {
        let mut workers = self.workers.clone();
        while workers.wait_for(|&workers| workers == 0).await.is_ok() {
            if timeout(patience, workers.wait_for(|&workers| workers > 0)).await.is_err() {
                return;
            }
        }
    }
}
