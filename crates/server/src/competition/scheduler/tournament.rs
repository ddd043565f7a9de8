//! Starting tournaments, and playing their games.

use std::{
    collections::{BTreeMap, HashMap, VecDeque, btree_map::Entry},
    time::{Duration, Instant},
};

use kob_engine::house_code;
use kob_protocol::{EntrantId, Phase, Player, TournamentId, UserId};
use kob_rules::{Match, PerSeat, WallCount};
use kob_sandbox::Code;
use kob_store::{Store, StoredTournament, TournamentGame};
use time::OffsetDateTime;
use tokio::time::sleep;

use super::{
    fair_share::Payer,
    game::{ScheduledGamePlayer, Side},
};
use crate::common::ServerResult;

/// The games still to start in each running tournament. It is only a cache of the database.
#[derive(Default)]
pub struct TournamentQueues(BTreeMap<TournamentId, TournamentQueue>);

struct TournamentQueue {
    organiser: UserId,
    walls: WallCount,
    /// The tournament's, when this was loaded.
    plan_version: i32,
    players: HashMap<EntrantId, Player>,
    /// No queue is empty.
    games: HashMap<Payer, VecDeque<TournamentGame>>,
    last_game_started: Option<Instant>,
}

/// The code is loaded for each game, since that of a whole field could fill the memory.
pub struct GameToPlay {
    pub which: TournamentGame,
    walls: WallCount,
    first: Player,
    second: Player,
}

impl TournamentQueues {
    /// Brings the queues up to date, and starts the next tournament if it is due. Gives the time
    /// until that one's deadline. This is zero if it has just started, so that the caller comes
    /// straight back to load its games.
    pub async fn refresh(
        &mut self,
        store: &Store,
        running: &[TournamentGame],
    ) -> ServerResult<Option<Duration>> {
        let tournaments = store.tournaments_to_play().await?;
        self.drop_stale_queues(&tournaments, running);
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
                vacant.insert(TournamentQueue::load(store, &stored, running).await?);
            }
        }
        Ok(next_deadline)
    }

    /// A queue is stale if its tournament has ended, been deleted, or has other games to play.
    fn drop_stale_queues(&mut self, current: &[StoredTournament], running: &[TournamentGame]) {
        self.0.retain(|&id, queue| {
            let stored = current.iter().find(|stored| stored.tournament.id == id);
            let Some(stored) = stored else { return false };
            // Ties add games all the time, so those are loaded only when the queue has run out.
            let its_running = running.iter().filter(|game| game.tournament == id).count();
            let lacks_games = queue.games.is_empty() && stored.games_left as usize > its_running;
            stored.plan_version == queue.plan_version && !lacks_games
        });
    }

    /// The tournaments that have a game to start, each with whoever would pay for it. The one that has
    /// waited longest is first, so that one organiser's tournaments take turns.
    pub fn waiting(&self) -> impl Iterator<Item = (Payer, TournamentId)> {
        let mut waiting: Vec<_> = self.0.iter().collect();
        waiting.sort_by_key(|(_, queue)| queue.last_game_started);
        waiting
            .into_iter()
            .flat_map(|(&id, queue)| queue.games.keys().map(move |&payer| (payer, id)))
    }

    pub fn take_next_game(&mut self, tournament: TournamentId, payer: Payer) -> Option<GameToPlay> {
        let queue = self.0.get_mut(&tournament)?;
        let which = queue.games.get_mut(&payer)?.pop_front()?;
        queue.games.retain(|_, games| !games.is_empty());
        queue.last_game_started = Some(Instant::now());
        Some(GameToPlay {
            which,
            walls: queue.walls,
            first: queue.players.get(&which.first)?.clone(),
            second: queue.players.get(&which.second)?.clone(),
        })
    }

    /// It goes to the back, so that a game which cannot be played holds up no other.
    pub fn try_again_later(&mut self, game: TournamentGame) {
        if let Some(queue) = self.0.get_mut(&game.tournament) {
            queue.add(game);
        }
    }
}

/// Zero if it has passed.
fn time_until(deadline: OffsetDateTime) -> Duration {
    Duration::try_from(deadline - OffsetDateTime::now_utc()).unwrap_or_default()
}

impl TournamentQueue {
    async fn load(
        store: &Store,
        stored: &StoredTournament,
        running: &[TournamentGame],
    ) -> ServerResult<Self> {
        let entrants = store.entrants(stored.tournament.id).await?;
        let mut queue = Self {
            organiser: stored.tournament.organiser,
            walls: stored.tournament.walls,
            plan_version: stored.plan_version,
            players: entrants.into_iter().map(|entrant| (entrant.id, entrant.player)).collect(),
            games: HashMap::new(),
            last_game_started: None,
        };
        for game in store.games_to_play(stored).await? {
            if !running.contains(&game) {
                queue.add(game);
            }
        }
        Ok(queue)
    }

    fn add(&mut self, game: TournamentGame) {
        let owners = [game.first, game.second].map(|entrant| {
            self.players.get(&entrant).filter(|player| player.remote_bot().is_some())?.user
        });
        let payer = match owners {
            [Some(one), Some(other)] => Payer::RemoteBots(one, other),
            [Some(owner), None] | [None, Some(owner)] => Payer::RemoteBots(owner, owner),
            [None, None] => Payer::User(self.organiser),
        };
        self.games.entry(payer).or_default().push_back(game);
    }
}

impl ScheduledGamePlayer {
    /// Gives the CPU time that the game took.
    pub async fn play_tournament_game(self, game: GameToPlay) -> ServerResult<Duration> {
        let GameToPlay { which, walls, first, second } = game;
        let first = self.side_of(which.first, first).await?;
        let second = self.side_of(which.second, second).await?;
        let (seed, seat_of_first) = which.seed_and_seat();
        // An entrant that has no code has just been removed, or its tournament reopened or deleted.
        let Some(sides) = PerSeat::seen_from(seat_of_first, first, second).both() else {
            sleep(self.pause).await;
            return Ok(Duration::ZERO);
        };
        let played = self.play_or_abort(sides, || Match::new(seed, walls, self.budget)).await?;
        self.retry_until_stored(|| self.store.finish_tournament_game(which, &played)).await;
        Ok(played.cpu.a + played.cpu.b)
    }

    async fn side_of(&self, entrant: EntrantId, player: Player) -> ServerResult<Option<Side>> {
        let code = match player.house {
            Some(house) => Some(Code::new(house_code(house))),
            None => self.store.code_of_entrant(entrant).await?.map(|code| Code::new(&code)),
        };
        Ok(code.map(|code| Side { player, code }))
    }
}
