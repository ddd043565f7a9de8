//! Runs jobs in sandboxes that are children of this process.

use std::sync::{Arc, Mutex, PoisonError};

use async_trait::async_trait;
use kob_sandbox::{Launcher, Sandbox, SandboxError};
use tokio::sync::watch;

use super::{BotJob, JobExecutor, JobOutput, Lane, RunnerError};
use crate::common::{Load, ResizableSemaphore};

/// A single server's executor: a pool for each lane.
pub struct LocalPools {
    pools: [SandboxPool; 3],
    cores: usize,
}

impl LocalPools {
    pub fn new(launcher: &Launcher, cores: usize, workers: impl Fn(Lane) -> usize) -> Self {
        let pools = Lane::ALL.map(|lane| SandboxPool::new(launcher.clone(), lane, workers(lane)));
        Self { pools, cores }
    }
}

#[async_trait]
impl JobExecutor for LocalPools {
    async fn run(&self, lane: Lane, job: BotJob) -> Result<JobOutput, RunnerError> {
        self.pools[lane as usize].run(job).await
    }

    fn load(&self, lane: Lane) -> Load {
        self.pools[lane as usize].workers.load()
    }

    fn cores(&self) -> watch::Receiver<usize> {
        // The number never changes, so the sender is not kept.
        let (_, cores) = watch::channel(self.cores);
        cores
    }
}

/// One lane's sandboxes. Any of them can take any job.
pub struct SandboxPool {
    launcher: Launcher,
    workers: ResizableSemaphore,
    /// A stack, so that a quiet server keeps using the few whose caches are warm.
    idle: Arc<Mutex<Vec<Sandbox>>>,
}

impl SandboxPool {
    pub fn new(launcher: Launcher, lane: Lane, workers: usize) -> Self {
        let launcher = if lane == Lane::Live { launcher } else { launcher.with_low_priority() };
        Self { launcher, workers: ResizableSemaphore::new(workers), idle: Arc::default() }
    }

    /// Jobs start in the order that they came. One that has started runs to its end even if its
    /// caller gives up, so a sandbox is never reused while an answer is still to come.
    pub async fn run(&self, job: BotJob) -> Result<JobOutput, RunnerError> {
        let permit = self.workers.acquire().await;
        let idle = self.idle.clone();
        let launcher = self.launcher.clone();
        let task = tokio::task::spawn_blocking(move || {
            let lock_idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
            let mut sandbox = lock_idle().pop().unwrap_or_else(|| Sandbox::new(launcher));
            let output = run_in(&mut sandbox, &job);
            lock_idle().push(sandbox);
            drop(permit);
            output
        });
        match task.await {
            Ok(output) => output.map_err(|error| RunnerError::Failed(error.to_string())),
            Err(panic) => Err(RunnerError::Failed(panic.to_string())),
        }
    }
}

fn run_in(sandbox: &mut Sandbox, job: &BotJob) -> Result<JobOutput, SandboxError> {
    let Some(turn) = &job.turn else { return sandbox.check(&job.code).map(JobOutput::Checked) };
    let cpu_before = sandbox.cpu_used();
    let report = sandbox.play(&job.code, turn)?;
    Ok(JobOutput::Played(report, sandbox.cpu_used() - cpu_before))
}
