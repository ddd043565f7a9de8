//! Finds out whether the database takes writes, by making one. Anyone may ask, so callers share it.

use std::time::{Duration, Instant};

use kob_store::{Store, StoreResult};
use tokio::sync::Mutex;

/// How long a success is believed. That bounds the writes that callers can cause.
const FRESH_FOR: Duration = Duration::from_secs(1);

pub struct WriteCheck {
    store: Store,
    /// When the last trial ended, and how.
    last: Mutex<Option<(Instant, StoreResult<()>)>>,
}

impl WriteCheck {
    pub fn new(store: Store) -> Self {
        Self { store, last: Mutex::default() }
    }

    pub async fn run(&self) -> StoreResult<()> {
        let asked_at = Instant::now();
        let mut last = self.last.lock().await;
        if let Some((ended_at, result)) = *last {
            let ended_while_waiting = ended_at > asked_at;
            if ended_while_waiting || (result.is_ok() && ended_at.elapsed() < FRESH_FOR) {
                return result;
            }
        }
        let result = self.store.try_writing().await;
        *last = Some((Instant::now(), result));
        result
    }
}
