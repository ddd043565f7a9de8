//! A whole class may watch one tournament, and loading its matches for each of them would take time
//! from playing them. So they are cached.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use kob_protocol::TournamentId;
use kob_ranking::tournament::Match;
use kob_store::{Store, StoreResult, StoredTournament};
use moka::{Expiry, future::Cache};

use crate::common::ServerResult;

/// Matches are kept for this many times as long as they took to load. So a small tournament is always
/// up to date, and the largest takes a twentieth of a core.
const KEPT_FOR: u32 = 20;

/// Callers who miss at the same time share one query.
pub struct MatchCache(Cache<Key, Loaded>);

/// A change to any of these would make the matches wrong, and not just stale.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    tournament: TournamentId,
    plan_version: i32,
    held_from: Option<i32>,
    show_step: i32,
}

#[derive(Clone)]
struct Loaded {
    matches: Arc<[Match]>,
    took: Duration,
}

struct ExpiryByCost;

impl Expiry<Key, Loaded> for ExpiryByCost {
    fn expire_after_create(&self, _: &Key, loaded: &Loaded, _: Instant) -> Option<Duration> {
        Some(loaded.took * KEPT_FOR)
    }
}

impl Default for MatchCache {
    fn default() -> Self {
        Self(Cache::builder().expire_after(ExpiryByCost).build())
    }
}

impl MatchCache {
    /// With the results that are held back, which must not reach a reply.
    pub async fn get(
        &self,
        stored: &StoredTournament,
        store: &Store,
    ) -> ServerResult<Arc<[Match]>> {
        let StoredTournament { plan_version, held_from, show_step, .. } = *stored;
        let tournament = stored.tournament.id;
        let key = Key { tournament, plan_version, held_from, show_step };
        let loaded = self.0.try_get_with(key, load(store, tournament)).await;
        Ok(loaded.map_err(|error| *error)?.matches)
    }
}

async fn load(store: &Store, tournament: TournamentId) -> StoreResult<Loaded> {
    let began = Instant::now();
    let matches = store.matches(tournament).await?.into();
    Ok(Loaded { matches, took: began.elapsed() })
}
