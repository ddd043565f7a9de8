//! The tournaments' work.

use std::{
    collections::{BTreeMap, HashMap, VecDeque, btree_map::Entry},
    time::{Duration, Instant},
};

use kob_engine::house_code;
use kob_protocol::{EntrantId, Phase, TournamentId, UserId};
use kob_ranking::tournament::{Entrant, pairings};
use kob_rules::{PerSeat, Seed, fixture};
use kob_sandbox::Code;
use kob_store::{Bout, Store, StoredTournament};
use time::OffsetDateTime;

use super::{Arbiter, game::Side};
use crate::common::ServerResult;

/// The games still to start in each running tournament. It is only a cache of the database.
#[derive(Default)]
pub struct Programmes(BTreeMap<TournamentId, Programme>);

struct Programme {
    organiser: UserId,
    seed: Seed,
    removals: i32,
    sides: HashMap<EntrantId, Side>,
    to_start: VecDeque<Bout>,
    last_served: Option<Instant>,
}

pub struct TournamentGame {
    pub tournament: TournamentId,
    pub bout: Bout,
    seed: Seed,
    sides: [Side; 2],
}

impl Programmes {
    /// Starts the tournaments that are due, and gives the time until the next one is.
    pub async fn refresh(
        &mut self,
        store: &Store,
        is_running: impl Fn(Bout) -> bool,
    ) -> ServerResult<Option<Duration>> {
        let (tournaments, mut next_start) = (store.tournaments_to_play().await?, None);
        self.0.retain(|id, programme| {
            tournaments
                .iter()
                .any(|stored| (stored.tournament.id, stored.removals) == (*id, programme.removals))
        });
        for stored in tournaments {
            let id = stored.tournament.id;
            if stored.tournament.phase == Phase::Open {
                let wait = Duration::try_from(stored.deadline - OffsetDateTime::now_utc())
                    .unwrap_or_default();
                if wait.is_zero() {
                    store.start_tournament(id).await?;
                }
                next_start = Some(wait);
            } else if let Entry::Vacant(place) = self.0.entry(id) {
                let mut programme = Programme::load(store, stored).await?;
                programme.to_start.retain(|&bout| !is_running(bout));
                place.insert(programme);
            }
        }
        Ok(next_start)
    }

    /// The tournaments that have a game to start, each with its organiser. The one that has waited
    /// longest is first, so that one organiser's take turns.
    pub fn waiting(&self) -> impl Iterator<Item = (UserId, TournamentId)> {
        let mut waiting: Vec<_> =
            self.0.iter().filter(|(_, programme)| !programme.to_start.is_empty()).collect();
        waiting.sort_by_key(|(_, programme)| programme.last_served);
        waiting.into_iter().map(|(&id, programme)| (programme.organiser, id))
    }

    pub fn take(&mut self, tournament: TournamentId) -> Option<TournamentGame> {
        let programme = self.0.get_mut(&tournament)?;
        let bout = programme.to_start.pop_front()?;
        programme.last_served = Some(Instant::now());
        let sides =
            [programme.sides.get(&bout.first)?.clone(), programme.sides.get(&bout.second)?.clone()];
        Some(TournamentGame { tournament, bout, seed: programme.seed, sides })
    }

    /// At the back, so that a game which cannot be played holds up no other.
    pub fn try_again_later(&mut self, tournament: TournamentId, bout: Bout) {
        self.0
            .get_mut(&tournament)
            .into_iter()
            .for_each(|programme| programme.to_start.push_back(bout));
    }
}

impl Programme {
    async fn load(store: &Store, stored: StoredTournament) -> ServerResult<Self> {
        let StoredTournament { tournament, seed, removals, .. } = stored;
        let (field, codes) =
            (store.entrants(tournament.id).await?, store.entrants_code(tournament.id).await?);
        let played = store.bouts_played(tournament.id).await?;
        let pairs = pairings(tournament.format, &field, Entrant::is_house);
        let bouts = (0..tournament.games_per_pairing).flat_map(|number| {
            pairs.iter().map(move |(first, second)| Bout {
                first: first.id,
                second: second.id,
                number,
            })
        });
        let to_start = bouts.filter(|bout| !played.contains(bout)).collect();
        let sides = field.into_iter().filter_map(|entrant| {
            let code = entrant
                .player
                .house
                .map(house_code)
                .or(codes.get(&entrant.id).map(String::as_str))?;
            Some((entrant.id, Side { code: Code::new(code), player: entrant.player }))
        });
        Ok(Self {
            organiser: tournament.organiser,
            seed,
            removals,
            sides: sides.collect(),
            to_start,
            last_served: None,
        })
    }
}

impl Arbiter {
    /// Gives the CPU time that the game took.
    pub(super) async fn play_in_a_tournament(
        &self,
        game: TournamentGame,
    ) -> ServerResult<Duration> {
        let TournamentGame { tournament, bout, seed, sides: [first, second] } = game;
        let (seed, seat) = fixture(seed, bout.number as u64);
        let game = self.play(PerSeat::seen_from(seat, first, second), seed).await?;
        self.until_it_is_stored(|| self.store.finish_bout(tournament, bout, seat, &game)).await;
        Ok(game.cpu.a + game.cpu.b)
    }
}
