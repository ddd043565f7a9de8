//! Finds out whether the database takes writes, by making one. Anyone may ask, so callers share it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use kob_store::{Store, StoreError, StoreResult};
use tokio::sync::Mutex;

/// How long a success is believed. That bounds the writes that callers can cause.
const FRESH_FOR: Duration = Duration::from_secs(1);

pub struct WriteCheck {
    store: Store,
    last: Arc<Mutex<Option<Trial>>>,
}

#[derive(Clone, Copy)]
struct Trial {
    ended_at: Instant,
    result: StoreResult<()>,
}

impl WriteCheck {
    pub fn new(store: Store) -> Self {
        Self { store, last: Arc::default() }
    }

    pub async fn run(&self) -> StoreResult<()> {
        let asked_at = Instant::now();
        let mut last = self.last.clone().lock_owned().await;
        if let Some(Trial { ended_at, result }) = *last {
            let ended_while_waiting = ended_at > asked_at;
            if ended_while_waiting || (result.is_ok() && ended_at.elapsed() < FRESH_FOR) {
                return result;
            }
        }
        // In a task, so that it counts even if the caller hangs up.
        let store = self.store.clone();
        let trial = tokio::spawn(async move {
            let result = store.try_writing().await;
            *last = Some(Trial { ended_at: Instant::now(), result });
            result
        });
        trial.await.unwrap_or(Err(StoreError::Internal))
    }
}
