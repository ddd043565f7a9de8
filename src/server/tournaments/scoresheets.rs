//! A whole class may watch one tournament, and counting its games takes time from playing them.

use std::{collections::HashMap, sync::Arc, time::Instant};

use tokio::sync::Mutex;

use super::Scoresheet;
use crate::{
    protocol::{Phase, TournamentId},
    server::{
        Reply,
        store::{Store, StoredTournament},
    },
};

/// A count is used for this many times as long as it took. So a small tournament is always up to
/// date, and the largest takes a twentieth of a core.
const KEPT_FOR: u32 = 20;

#[derive(Default)]
pub struct Scoresheets(Mutex<HashMap<TournamentId, Counted>>);

struct Counted {
    sheet: Arc<Scoresheet>,
    /// The phase, and how many entrants had been removed.
    true_of: (Phase, i32),
    until: Instant,
}

impl Scoresheets {
    pub async fn of(&self, stored: &StoredTournament, store: &Store) -> Reply<Arc<Scoresheet>> {
        let (id, true_of) = (stored.tournament.id, (stored.tournament.phase, stored.removals));
        let (mut counts, now) = (self.0.lock().await, Instant::now());
        counts.retain(|_, counted| now < counted.until);
        if let Some(counted) = counts.get(&id).filter(|counted| counted.true_of == true_of) {
            return Ok(counted.sheet.clone());
        }
        let sheet = Arc::new(store.scoresheet(id).await?);
        counts.insert(
            id,
            Counted { sheet: sheet.clone(), true_of, until: now + now.elapsed() * KEPT_FOR },
        );
        Ok(sheet)
    }
}
