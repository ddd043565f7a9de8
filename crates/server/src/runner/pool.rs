//! One lane's sandboxes. Any of them can take any job.

use std::sync::{Arc, Mutex, PoisonError};

use kob_sandbox::{Launcher, Sandbox, SandboxError};

use super::{Done, Job, Lane, Places, RunnerError};

pub struct Pool {
    launcher: Launcher,
    pub places: Places,
    /// A stack, so that a quiet server keeps using the few whose caches are warm.
    idle: Arc<Mutex<Vec<Sandbox>>>,
}

impl Pool {
    pub fn new(launcher: Launcher, lane: Lane, workers: usize) -> Self {
        let launcher = if lane == Lane::Live { launcher } else { launcher.yielding() };
        Self { launcher, places: Places::new(workers), idle: Arc::default() }
    }

    /// Jobs start in the order that they came. One that has started runs to its end even if its
    /// caller gives up, so a sandbox is never handed on with an answer still to come.
    pub async fn run(&self, job: Job) -> Result<Done, RunnerError> {
        let place = self.places.take().await;
        let (idle, launcher) = (self.idle.clone(), self.launcher.clone());
        let finished = tokio::task::spawn_blocking(move || {
            let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
            let mut sandbox = idle().pop().unwrap_or_else(|| Sandbox::new(launcher));
            let outcome = work(&mut sandbox, &job);
            idle().push(sandbox);
            drop(place);
            outcome.map_err(|error| error.to_string())
        });
        finished.await.unwrap_or_else(|panic| Err(panic.to_string())).map_err(RunnerError::Failed)
    }
}

fn work(sandbox: &mut Sandbox, Job { code, turn }: &Job) -> Result<Done, SandboxError> {
    let Some(turn) = turn else { return sandbox.check(code).map(Done::Checked) };
    let before = sandbox.cpu_used();
    Ok(Done::Played(sandbox.play(code, turn)?, sandbox.cpu_used() - before))
}
