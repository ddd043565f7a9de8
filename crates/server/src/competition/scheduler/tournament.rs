//! Starting tournaments, and playing their games.

use std::{
    collections::{BTreeMap, HashMap, VecDeque, btree_map::Entry},
    time::{Duration, Instant},
};

use kob_engine::house_code;
use kob_protocol::{EntrantId, Phase, TournamentId, UserId};
use kob_ranking::tournament::{PairingGame, all_games};
use kob_rules::{PerSeat, Seed, seed_and_seat};
use kob_sandbox::Code;
use kob_store::{Store, StoredTournament};
use time::OffsetDateTime;

use super::game::{ScheduledGamePlayer, Side};
use crate::common::ServerResult;

/// The games still to start in each running tournament. It is only a cache of the database.
#[derive(Default)]
pub struct TournamentQueues(BTreeMap<TournamentId, TournamentQueue>);

struct TournamentQueue {
    organiser: UserId,
    seed: Seed,
    /// How many entrants had been removed when it was loaded.
    removals: i32,
    sides: HashMap<EntrantId, Side>,
    games: VecDeque<PairingGame>,
    last_game_started: Option<Instant>,
}

/// A game with all that is needed to play it.
pub struct TournamentGame {
    pub which: PairingGame,
    tournament: TournamentId,
    tournament_seed: Seed,
    first: Side,
    second: Side,
}

impl TournamentQueues {
    /// Brings the queues up to date, and starts the next tournament if it is due. Gives the time
    /// until that one's deadline. This is zero if it has just started, so that the caller comes
    /// straight back to load its games.
    pub async fn refresh(
        &mut self,
        store: &Store,
        is_running: impl Fn(TournamentId, PairingGame) -> bool,
    ) -> ServerResult<Option<Duration>> {
        let tournaments = store.tournaments_to_play().await?;
        self.drop_stale_queues(&tournaments);
        let mut next_deadline = None;
        for stored in tournaments {
            let id = stored.tournament.id;
            if stored.tournament.phase == Phase::Open {
                let wait = time_until(stored.deadline);
                if wait.is_zero() {
                    store.start_tournament(id).await?;
                }
                next_deadline = Some(wait);
            } else if let Entry::Vacant(vacant) = self.0.entry(id) {
                let mut queue = TournamentQueue::load(store, stored).await?;
                queue.games.retain(|&game| !is_running(id, game));
                vacant.insert(queue);
            }
        }
        Ok(next_deadline)
    }

    /// A queue is stale if its tournament has ended, been deleted, or lost an entrant.
    fn drop_stale_queues(&mut self, current: &[StoredTournament]) {
        self.0.retain(|&id, queue| {
            let stored = current.iter().find(|stored| stored.tournament.id == id);
            stored.is_some_and(|stored| stored.removals == queue.removals)
        });
    }

    /// The tournaments that have a game to start, each with its organiser. The one that has waited
    /// longest is first, so that one organiser's tournaments take turns.
    pub fn waiting(&self) -> impl Iterator<Item = (UserId, TournamentId)> {
        let mut waiting: Vec<_> =
            self.0.iter().filter(|(_, queue)| !queue.games.is_empty()).collect();
        waiting.sort_by_key(|(_, queue)| queue.last_game_started);
        waiting.into_iter().map(|(&id, queue)| (queue.organiser, id))
    }

    pub fn take_next_game(&mut self, tournament: TournamentId) -> Option<TournamentGame> {
        let queue = self.0.get_mut(&tournament)?;
        let which = queue.games.pop_front()?;
        queue.last_game_started = Some(Instant::now());
        Some(TournamentGame {
            which,
            tournament,
            tournament_seed: queue.seed,
            first: queue.sides.get(&which.first)?.clone(),
            second: queue.sides.get(&which.second)?.clone(),
        })
    }

    /// It goes to the back, so that a game which cannot be played holds up no other.
    pub fn try_again_later(&mut self, tournament: TournamentId, game: PairingGame) {
        if let Some(queue) = self.0.get_mut(&tournament) {
            queue.games.push_back(game);
        }
    }
}

/// Zero if it has passed.
fn time_until(deadline: OffsetDateTime) -> Duration {
    Duration::try_from(deadline - OffsetDateTime::now_utc()).unwrap_or_default()
}

impl TournamentQueue {
    async fn load(store: &Store, stored: StoredTournament) -> ServerResult<Self> {
        let StoredTournament { tournament, seed, removals, .. } = stored;
        let entrants = store.entrants(tournament.id).await?;
        let codes = store.entrants_code(tournament.id).await?;
        let played = store.played_tournament_games(tournament.id).await?;

        let mut games = all_games(tournament.format, tournament.games_per_pairing, &entrants);
        games.retain(|game| !played.contains(game));
        let mut sides = HashMap::new();
        for entrant in entrants {
            let code = match entrant.player.house {
                Some(house) => Some(Code::new(house_code(house))),
                None => codes.get(&entrant.id).map(|code| Code::new(code)),
            };
            if let Some(code) = code {
                sides.insert(entrant.id, Side { code, player: entrant.player });
            }
        }
        Ok(Self {
            organiser: tournament.organiser,
            seed,
            removals,
            sides,
            games: games.into(),
            last_game_started: None,
        })
    }
}

impl ScheduledGamePlayer {
    /// Gives the CPU time that the game took.
    pub async fn play_tournament_game(self, game: TournamentGame) -> ServerResult<Duration> {
        let TournamentGame { which, tournament, tournament_seed, first, second } = game;
        let (seed, seat_of_first) = seed_and_seat(tournament_seed, which.number as u64);
        let sides = PerSeat::seen_from(seat_of_first, first, second);
        let played = self.play(sides, seed).await?;
        let store = || self.store.finish_tournament_game(tournament, which, seat_of_first, &played);
        self.retry_until_stored(store).await;
        Ok(played.cpu.a + played.cpu.b)
    }
}
