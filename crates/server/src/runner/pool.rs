//! Runs jobs in sandboxes that are children of this process.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use async_trait::async_trait;
use kob_protocol::{Problem, TurnReport};
use kob_sandbox::{Code, Launcher, Sandbox, SandboxError};
use kob_store::Store;
use tokio::sync::watch;

use super::{BotJob, JobExecutor, JobOutput, Lane, RunnerError};
use crate::common::{Load, ResizableSemaphore};

/// A single server's executor: a pool for each lane.
pub struct LocalPools {
    pools: [SandboxPool; 3],
    cores: usize,
    /// For modules.
    store: Store,
}

impl LocalPools {
    pub fn new(
        launcher: &Launcher,
        cores: usize,
        store: Store,
        workers: impl Fn(Lane) -> usize,
    ) -> Self {
        let pools = Lane::ALL.map(|lane| SandboxPool::new(launcher.clone(), lane, workers(lane)));
        Self { pools, cores, store }
    }
}

#[async_trait]
impl JobExecutor for LocalPools {
    async fn run(&self, lane: Lane, job: BotJob) -> Result<JobOutput, RunnerError> {
        let name = job.code.clone();
        let fetch_module = async { Ok(self.store.module(name.text()).await?) };
        self.pools[lane as usize].run(job, fetch_module).await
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

    /// `fetch_module` is awaited only if the job is for a module that its sandbox has not compiled.
    pub async fn run(
        &self,
        job: BotJob,
        fetch_module: impl Future<Output = Result<Option<Vec<u8>>, RunnerError>>,
    ) -> Result<JobOutput, RunnerError> {
        let output = match self.run_on_a_thread(job.clone(), None).await? {
            Err(SandboxError::NeedsModule) => match fetch_module.await? {
                Some(module) => self.run_on_a_thread(job, Some(module)).await?,
                None if job.turn.is_none() => {
                    Ok(JobOutput::Checked(Err(Problem::ModuleDeleted.into())))
                }
                None => Ok(JobOutput::Played(
                    TurnReport::failed(Problem::ModuleDeleted),
                    Duration::ZERO,
                )),
            },
            output => output,
        };
        output.map_err(|error| RunnerError::Failed(error.to_string()))
    }

    /// Jobs start in the order that they came. One that has started runs to its end even if its
    /// caller gives up, so a sandbox is never reused while an answer is still to come.
    async fn run_on_a_thread(
        &self,
        mut job: BotJob,
        module: Option<Vec<u8>>,
    ) -> Result<Result<JobOutput, SandboxError>, RunnerError> {
        let permit = self.workers.acquire().await;
        let idle = self.idle.clone();
        let launcher = self.launcher.clone();
        let task = tokio::task::spawn_blocking(move || {
            if let Some(module) = module {
                // It is hashed afresh, so no wrong bytes can be cached under a module's name.
                job.code = Code::of_module(module.into());
            }
            let lock_idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
            let mut sandbox = lock_idle().pop().unwrap_or_else(|| Sandbox::new(launcher));
            let output = run_in(&mut sandbox, &job);
            lock_idle().push(sandbox);
            drop(permit);
            output
        });
        task.await.map_err(|panic| RunnerError::Failed(panic.to_string()))
    }
}

fn run_in(sandbox: &mut Sandbox, job: &BotJob) -> Result<JobOutput, SandboxError> {
    let Some(turn) = &job.turn else { return sandbox.check(&job.code).map(JobOutput::Checked) };
    let cpu_before = sandbox.cpu_used();
    let report = sandbox.play(&job.code, turn)?;
    Ok(JobOutput::Played(report, sandbox.cpu_used() - cpu_before))
}
