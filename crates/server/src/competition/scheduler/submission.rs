//! Playing the games of assignments' submissions: those for practice, and those for the mark.

use std::{
    collections::{BTreeMap, HashSet, VecDeque},
    time::Duration,
};

use kob_engine::house_code;
use kob_protocol::{Maps, Player};
use kob_rules::{Match, PerSeat, WallCount, seed_and_seat};
use kob_sandbox::Code;
use kob_store::{SeriesGame, SeriesId, Store, StoreError};

use super::{
    fair_share::Payer,
    game::{ScheduledGamePlayer, Side},
};
use crate::common::{ServerResult, internal};

/// The games still to start in each series. It is only a cache of the database.
#[derive(Default)]
pub struct SeriesQueues {
    queues: BTreeMap<SeriesId, SeriesQueue>,
    pub is_current: bool,
}

struct SeriesQueue {
    payer: Payer,
    games: VecDeque<i32>,
}

impl SeriesQueues {
    pub async fn refresh(&mut self, store: &Store) -> ServerResult<()> {
        if self.is_current {
            return Ok(());
        }
        let waiting = store.waiting_series().await?;
        let ids: HashSet<_> = waiting.iter().map(|series| series.id).collect();
        self.queues.retain(|id, _| ids.contains(id));
        for series in waiting {
            if self.queues.contains_key(&series.id) {
                continue;
            }
            let played = store.played_series_games(series.id).await?;
            // A student's practice is their own time, so that a slow bot holds up no classmate's.
            let payer = match (series.is_remote, series.maps, series.student) {
                (true, _, Some(student)) => Payer::RemoteBots(student, student),
                (_, Maps::Practice, Some(student)) => Payer::User(student),
                _ => Payer::Class(series.class),
            };
            let games = (0..series.games).filter(|number| !played.contains(number)).collect();
            self.queues.insert(series.id, SeriesQueue { payer, games });
        }
        self.is_current = true;
        Ok(())
    }

    /// Each payer's oldest series that has a game to start.
    pub fn waiting(&self) -> impl Iterator<Item = (Payer, SeriesId)> {
        let mut payers = HashSet::new();
        let oldest = self
            .queues
            .iter()
            .filter(move |(_, queue)| !queue.games.is_empty() && payers.insert(queue.payer));
        oldest.map(|(&id, queue)| (queue.payer, id))
    }

    pub fn take_next_game(&mut self, id: SeriesId) -> Option<i32> {
        self.queues.get_mut(&id)?.games.pop_front()
    }

    pub fn try_again_later(&mut self, id: SeriesId, number: i32) {
        if let Some(queue) = self.queues.get_mut(&id) {
            queue.games.push_back(number);
        }
    }
}

impl ScheduledGamePlayer {
    /// Gives the CPU time that the game took. A game's number alone decides its opponent, map and seat.
    pub async fn play_series_game(self, id: SeriesId, number: i32) -> ServerResult<Duration> {
        let series = match self.store.series_to_play(id).await {
            Err(StoreError::NotFound) => return Ok(Duration::ZERO),
            found => found?,
        };
        let opponent = series.opponents.get((number / series.games_each) as usize);
        // The opponents have just been changed, and this series is about to be dropped.
        let Some(&opponent) = opponent else { return Ok(Duration::ZERO) };
        let opponents_code = opponent.map(house_code).or(series.hidden_code.as_deref());
        let opponents_code =
            opponents_code.ok_or_else(|| internal("an assignment lacks its hidden bot"))?;

        let (seed, seat) = seed_and_seat(series.seed, (number % series.games_each) as u64);
        let side = |code| Side { player: Player::default(), code: Code::new(code) };
        let other = Side {
            player: Player { house: opponent, ..Player::default() },
            ..side(opponents_code)
        };
        let sides = PerSeat::seen_from(seat, side(&series.code), other);
        let mut played = self
            .play_or_abort(sides, || Match::new(seed, WallCount::STANDARD, series.budget))
            .await?;

        let game = SeriesGame {
            number,
            opponent,
            seat,
            failure: played.failures[seat].take(),
            record: played.record,
        };
        self.retry_until_stored(|| self.store.finish_series_game(id, &game)).await;
        Ok(played.cpu.a + played.cpu.b)
    }
}
