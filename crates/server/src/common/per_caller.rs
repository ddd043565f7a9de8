//! A semaphore for each caller, so that one who holds on to things holds up only themselves.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex, PoisonError, Weak},
    time::Duration,
};

use kob_protocol::ErrorCode;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

use super::{ServerResult, internal};

pub struct PerCaller<K> {
    permits: usize,
    semaphores: Mutex<HashMap<K, Weak<Semaphore>>>,
}

impl<K: Eq + Hash> PerCaller<K> {
    pub fn new(permits: usize) -> Self {
        Self { permits, semaphores: Mutex::default() }
    }

    /// `too_fast` if the caller's others are not released within `patience`.
    pub async fn acquire(
        &self,
        caller: K,
        patience: Duration,
    ) -> ServerResult<OwnedSemaphorePermit> {
        let permit = timeout(patience, self.semaphore_of(caller).acquire_owned()).await;
        permit.map_err(|_| ErrorCode::TooFast)?.map_err(internal)
    }

    /// `too_fast` at once if the caller has not that many left. More than all counts as all.
    pub fn try_acquire_many(
        &self,
        caller: K,
        permits: usize,
    ) -> ServerResult<OwnedSemaphorePermit> {
        let permits = permits.min(self.permits) as u32;
        Ok(self
            .semaphore_of(caller)
            .try_acquire_many_owned(permits)
            .map_err(|_| ErrorCode::TooFast)?)
    }

    fn semaphore_of(&self, caller: K) -> Arc<Semaphore> {
        let mut semaphores = self.semaphores.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(existing) = semaphores.get(&caller).and_then(Weak::upgrade) {
            return existing;
        }
        // Rather than grow, it forgets the callers who hold nothing.
        if semaphores.len() == semaphores.capacity() {
            semaphores.retain(|_, semaphore| semaphore.strong_count() > 0);
        }
        let fresh = Arc::new(Semaphore::new(self.permits));
        semaphores.insert(caller, Arc::downgrade(&fresh));
        fresh
    }
}
