//! A whole class may watch one tournament, and counting its games for each of them would take time
//! from playing them. So the counts are cached.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use kob_protocol::{Phase, TournamentId};
use kob_ranking::tournament::Scoresheet;
use kob_store::{Store, StoreResult, StoredTournament};
use moka::{Expiry, future::Cache};

use crate::common::ServerResult;

/// A count is kept for this many times as long as it took. So a small tournament is always up to
/// date, and the largest takes a twentieth of a core.
const KEPT_FOR: u32 = 20;

/// Callers who miss at the same time share one query.
pub struct ScoresheetCache(Cache<Key, Counted>);

/// A new phase or a removed entrant makes a count wrong and not just stale, so each changes the key.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    tournament: TournamentId,
    phase: Phase,
    removals: i32,
}

#[derive(Clone)]
struct Counted {
    sheet: Arc<Scoresheet>,
    took: Duration,
}

struct ExpiryByCost;

impl Expiry<Key, Counted> for ExpiryByCost {
    fn expire_after_create(&self, _: &Key, counted: &Counted, _: Instant) -> Option<Duration> {
        Some(counted.took * KEPT_FOR)
    }
}

impl Default for ScoresheetCache {
    fn default() -> Self {
        Self(Cache::builder().expire_after(ExpiryByCost).build())
    }
}

impl ScoresheetCache {
    pub async fn get(
        &self,
        stored: &StoredTournament,
        store: &Store,
    ) -> ServerResult<Arc<Scoresheet>> {
        let tournament = stored.tournament.id;
        let key = Key { tournament, phase: stored.tournament.phase, removals: stored.removals };
        let counted = self.0.try_get_with(key, count(store, tournament)).await;
        Ok(counted.map_err(|error| *error)?.sheet)
    }
}

async fn count(store: &Store, tournament: TournamentId) -> StoreResult<Counted> {
    let began = Instant::now();
    let sheet = Arc::new(store.scoresheet(tournament).await?);
    Ok(Counted { sheet, took: began.elapsed() })
}
