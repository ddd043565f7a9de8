//! `kob runner`: the sandbox pools alone, taking jobs from NATS. It knows no database and no secret.

use std::{pin::pin, sync::Arc};

use kob_sandbox::Launcher;
use tokio::{
    sync::watch,
    task::JoinSet,
    time::{interval, sleep, timeout},
};

use super::{JobReply, RunnerHeartbeat, modules};
use crate::{
    cluster::bus::{Bus, Nats, ReplyAddress, Subject, Subscription},
    common::{ServerResult, Timings, random_bits},
    runner::{BotJob, JobOutput, Lane, RunnerError, SandboxPool},
};

/// Each lane gets `workers`. Once `stop` comes, it finishes the running jobs and takes no more.
pub async fn serve_as_runner(
    nats: &Nats,
    workers: u16,
    timings: Arc<Timings>,
    stop: impl Future<Output = ()>,
) -> anyhow::Result<()> {
    let bus = nats.connect("runner", &timings).await?;
    let (stopping, is_stopping) = watch::channel(false);
    let mut tasks = JoinSet::new();
    for lane in Lane::ALL {
        let pool = Arc::new(SandboxPool::new(Launcher::this_program()?, lane, workers.into()));
        for _ in 0..workers {
            let worker =
                Worker { bus: bus.clone(), lane, pool: pool.clone(), timings: timings.clone() };
            // It subscribes before the first heartbeat says that it is there.
            let first_offer = worker.subscribe_for_one_job().await?;
            tasks.spawn(worker.run(first_offer, is_stopping.clone()));
        }
    }
    tracing::info!(version = env!("CARGO_PKG_VERSION"), workers, "taking turns");

    let heartbeat = RunnerHeartbeat { version: Subject::VERSION, runner: random_bits()?, workers };
    let mut ticks = interval(timings.runner_heartbeat);
    let mut stop = pin!(stop);
    loop {
        tokio::select! {
            _ = ticks.tick() => {
                _ = bus.publish(Subject::Runners, &heartbeat).await;
            }
            () = &mut stop => break,
        }
    }
    stopping.send_replace(true);
    _ = bus.publish(Subject::Runners, &RunnerHeartbeat { workers: 0, ..heartbeat }).await;
    tasks.join_all().await;
    bus.flush().await;
    Ok(())
}

/// Runs one job at a time. It is subscribed only while it is free, so NATS never gives a job to a
/// busy worker.
struct Worker {
    bus: Bus,
    lane: Lane,
    pool: Arc<SandboxPool>,
    timings: Arc<Timings>,
}

impl Worker {
    async fn subscribe_for_one_job(&self) -> ServerResult<Subscription<BotJob>> {
        self.bus.queue_subscribe_once(Subject::Jobs(self.lane)).await
    }

    async fn run(
        self,
        mut offers: Subscription<BotJob>,
        mut is_stopping: watch::Receiver<bool>,
    ) -> ServerResult<()> {
        loop {
            let offer = tokio::select! {
                biased;
                offer = offers.next() => offer,
                _ = is_stopping.wait_for(|&is_stopping| is_stopping) => return Ok(()),
            };
            let mut finished = None;
            if let Some((job, sender)) = offer {
                match self.run_with_heartbeats(job, &sender).await {
                    Ok(output) => finished = Some((sender, output)),
                    Err(error) => self.report_failure_and_rest(error, &sender).await,
                }
            }
            // It subscribes before it replies, so that the game's next turn finds this worker free.
            let takes_more = !*is_stopping.borrow();
            if takes_more {
                offers = self.subscribe_for_one_job().await?;
            }
            if let Some((sender, output)) = finished {
                self.bus.reply(&sender, &JobReply::Finished(Ok(output.into()))).await;
            }
            if !takes_more {
                return Ok(());
            }
        }
    }

    async fn run_with_heartbeats(
        &self,
        job: BotJob,
        sender: &ReplyAddress,
    ) -> Result<JobOutput, RunnerError> {
        let name = job.code.clone();
        let fetch_module = async {
            let fetched =
                modules::fetch(&self.bus, name.text(), sender, self.timings.runner_silence).await;
            fetched.map_err(|_| RunnerError::Failed("a module could not be fetched".to_owned()))
        };
        let mut running = pin!(self.pool.run(job, fetch_module));
        loop {
            match timeout(self.timings.runner_heartbeat, &mut running).await {
                Ok(result) => return result,
                Err(_) => self.bus.reply(sender, &JobReply::Working).await,
            }
        }
    }

    /// While it rests, the job is offered again and goes to another worker.
    async fn report_failure_and_rest(&self, error: RunnerError, sender: &ReplyAddress) {
        tracing::error!(%error, "a worker failed, and rests");
        self.bus.reply(sender, &JobReply::Finished(Err(error))).await;
        sleep(self.timings.runner_recovery).await;
    }
}
