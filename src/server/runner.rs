//! A pool of sandboxes. Any of them can take any turn.

use std::{
    io,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use tokio::sync::Semaphore;

use crate::{
    protocol::{Failure, TurnReport, TurnRequest},
    sandbox::{Code, Launcher, Sandbox, SandboxError},
};

#[derive(Clone)]
pub struct Runner(Arc<Pool>);

struct Pool {
    launcher: Launcher,
    workers: usize,
    places: Arc<Semaphore>,
    /// A stack, so that a quiet server keeps using the few whose caches are warm.
    idle: Mutex<Vec<Sandbox>>,
}

impl Runner {
    pub fn new(launcher: Launcher, workers: usize) -> Self {
        let places = Arc::new(Semaphore::new(workers));
        Self(Arc::new(Pool { launcher, workers, places, idle: Mutex::default() }))
    }

    /// How many jobs are running, and how many wait.
    pub fn load(&self) -> (u64, u64) {
        // Every job holds a handle to the places, from when it asks for one until it ends.
        let jobs = Arc::strong_count(&self.0.places) - 1;
        let running = self.0.workers - self.0.places.available_permits();
        (running as u64, jobs.saturating_sub(running) as u64)
    }

    pub async fn check(&self, code: Code) -> Result<Result<(), Failure>, SandboxError> {
        self.with_sandbox(move |sandbox| sandbox.check(&code)).await
    }

    pub async fn play(&self, code: Code, turn: TurnRequest) -> Result<TurnReport, SandboxError> {
        self.with_sandbox(move |sandbox| sandbox.play(&code, &turn)).await
    }

    /// With the CPU time that the turn took.
    pub async fn play_timed(
        &self,
        code: Code,
        turn: TurnRequest,
    ) -> Result<(TurnReport, Duration), SandboxError> {
        let timed = move |sandbox: &mut Sandbox| {
            let before = sandbox.cpu_used();
            Ok((sandbox.play(&code, &turn)?, sandbox.cpu_used() - before))
        };
        self.with_sandbox(timed).await
    }

    /// Jobs start in the order that they came. One that has started runs to its end even if its
    /// caller gives up, so a sandbox is never handed on with an answer still to come.
    async fn with_sandbox<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Sandbox) -> Result<T, SandboxError> + Send + 'static,
    ) -> Result<T, SandboxError> {
        let place = self.0.places.clone().acquire_owned().await;
        let pool = self.0.clone();
        let finished = tokio::task::spawn_blocking(move || {
            let idle = || pool.idle.lock().unwrap_or_else(PoisonError::into_inner);
            let mut sandbox = idle().pop().unwrap_or_else(|| Sandbox::new(pool.launcher.clone()));
            let outcome = job(&mut sandbox);
            idle().push(sandbox);
            drop(place);
            outcome
        });
        finished.await.map_err(|error| SandboxError(io::Error::other(error)))?
    }
}
