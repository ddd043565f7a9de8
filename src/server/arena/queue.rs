//! The matchmaking queue, and the small task that applies the pairing rule to it.

use std::time::Duration;

use tokio::time::{Instant, timeout};

use super::{Arena, Client, Entrant, lobby::Lobby, table::Pairing};
use crate::{
    protocol::FromServer,
    rules::WallCount,
    server::{
        Reply,
        matchmaker::{self, Waiter},
        tokens::Who,
    },
};

const TICK: Duration = Duration::from_millis(250);

pub struct Waiting {
    pub who: Who,
    entrant: Entrant,
    since: Instant,
    /// The range that the person was last told.
    told: u32,
}

impl Waiting {
    fn news(&self) -> FromServer {
        let waited = self.since.elapsed();
        FromServer::Queued {
            waited_ms: waited.as_millis() as u64,
            range: matchmaker::range(waited),
        }
    }
}

pub async fn match_players(arena: Arena) {
    loop {
        let anyone_left = arena.lobby().serve_queue(&arena);
        let wait = if anyone_left { TICK } else { Duration::MAX };
        _ = timeout(wait, arena.0.someone_queued.notified()).await;
    }
}

impl Lobby {
    /// Asking again changes the entrant and keeps the place.
    pub fn enqueue(&mut self, arena: &Arena, who: Who, entrant: Entrant) -> Reply<()> {
        self.require_free(who)?;
        let earlier = self.queue.iter().find(|waiting| waiting.who == who);
        let since = earlier.map_or_else(Instant::now, |waiting| waiting.since);
        self.clear_plans(who);
        let waiting = Waiting { who, entrant, since, told: matchmaker::range(since.elapsed()) };
        self.tell(who, &waiting.news());
        self.queue.push(waiting);
        arena.0.someone_queued.notify_one();
        Ok(())
    }

    pub fn remind_of_queue(&self, client: &Client) {
        let waiting = self.queue.iter().find(|waiting| waiting.who == client.who());
        waiting.inspect(|waiting| client.send(&waiting.news()));
    }

    fn serve_queue(&mut self, arena: &Arena) -> bool {
        let now = Instant::now();
        let waiters = self.queue.iter().map(|waiting| Waiter {
            rating: waiting.entrant.player.rating.unwrap_or_default(),
            waited: now - waiting.since,
        });
        let pairs = matchmaker::pair(&waiters.collect::<Vec<_>>());
        let entrant = |index: usize| self.queue[index].entrant.clone();
        let pairings = pairs.into_iter().map(|(first, second)| Pairing {
            rated: true,
            ..Pairing::in_random_seats(entrant(first), entrant(second), WallCount::STANDARD)
        });
        for pairing in pairings.collect::<Vec<_>>() {
            self.seat(arena, pairing);
        }

        for index in 0..self.queue.len() {
            let range = matchmaker::range(now - self.queue[index].since);
            if std::mem::replace(&mut self.queue[index].told, range) != range {
                self.tell(self.queue[index].who, &self.queue[index].news());
            }
        }
        !self.queue.is_empty()
    }
}
