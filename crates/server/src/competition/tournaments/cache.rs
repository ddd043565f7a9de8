//! A whole hall may watch one tournament, and working it out for each of them would take time from
//! playing it. So what they all need is cached.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use kob_protocol::TournamentId;
use kob_store::{StoreResult, StoredTournament};
use moka::{Expiry, future::Cache};

use crate::common::ServerResult;

/// A value is kept for this many times as long as it took to load. So a small tournament is always
/// up to date, and the largest takes a twentieth of a core.
const KEPT_FOR: u32 = 20;

/// Callers who miss at the same time share one load.
pub struct TournamentCache<T>(Cache<Key, (Arc<T>, Duration)>);

/// A change to any of these would make a value wrong, and not just stale.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    tournament: TournamentId,
    plan_version: i32,
    held_from: Option<i32>,
    show_step: i32,
}

struct ExpiryByCost;

impl<T> Expiry<Key, (T, Duration)> for ExpiryByCost {
    fn expire_after_create(
        &self,
        _: &Key,
        (_, took): &(T, Duration),
        _: Instant,
    ) -> Option<Duration> {
        Some(*took * KEPT_FOR)
    }
}

impl<T: Send + Sync + 'static> TournamentCache<T> {
    pub fn new() -> Self {
        Self(Cache::builder().expire_after(ExpiryByCost).build())
    }

    pub async fn get(
        &self,
        stored: &StoredTournament,
        load: impl Future<Output = StoreResult<T>>,
    ) -> ServerResult<Arc<T>> {
        let StoredTournament { plan_version, held_from, show_step, .. } = *stored;
        let key = Key { tournament: stored.tournament.id, plan_version, held_from, show_step };
        let timed = async {
            let began = Instant::now();
            StoreResult::Ok((Arc::new(load.await?), began.elapsed()))
        };
        Ok(self.0.try_get_with(key, timed).await.map_err(|error| *error)?.0)
    }
}
