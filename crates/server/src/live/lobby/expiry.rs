//! What ends by itself: old links and results, and the waits of people who have gone.

use std::time::Duration;

use kob_protocol::{ErrorCode, RematchState};

use super::{Link, Person, PlayerState, SeatedGame, Timestamp, transition::Transition};
use crate::access::Who;

pub const REMATCH_LIFETIME: Duration = Duration::from_secs(10 * 60);
/// Long enough to be seen at next week's lesson.
const RESULT_LIFETIME: Duration = Duration::from_secs(8 * 24 * 60 * 60);

impl Link {
    pub const LIFETIME: Duration = Duration::from_secs(60 * 60);
}

impl Person {
    /// The first moment at which a tick would change it.
    pub fn expires_at(&self) -> Timestamp {
        self.state_expires_at().min(self.away_until.unwrap_or(Timestamp::NEVER))
    }

    fn state_expires_at(&self) -> Timestamp {
        match &self.state {
            PlayerState::Queued(_) | PlayerState::Seated(_) => Timestamp::NEVER,
            PlayerState::OfferingLink(link) => link.until,
            PlayerState::AtResult(result) => match result.rematch {
                RematchState::Closed => result.ended_at + RESULT_LIFETIME,
                _ => result.ended_at + REMATCH_LIFETIME,
            },
        }
    }
}

impl SeatedGame {
    pub fn expires_at(&self) -> Timestamp {
        self.unused_link().map_or(Timestamp::NEVER, |(_, link)| link.until)
    }
}

impl Transition {
    pub fn mark_away(&mut self, who: Who, until: Timestamp) {
        let Some(person) = self.lobby.people.get_mut(&who) else { return };
        match person.state {
            PlayerState::Queued(ticket) if !ticket.outlasts_socket => self.leave(who),
            _ if person.state.needs_a_socket() => person.away_until = Some(until),
            _ => {}
        }
    }

    pub fn mark_present(&mut self, who: Who) {
        if let Some(person) = self.lobby.people.get_mut(&who) {
            person.away_until = None;
        }
    }

    pub fn expire(&mut self) {
        let now = self.now;
        let expired = self.lobby.games.values().filter(|game| game.expires_at() <= now);
        let senders: Vec<_> = expired.filter_map(|game| Some(game.unused_link()?.0)).collect();
        for sender in senders {
            self.leave(sender);
        }
        for who in self.lobby.people.keys().copied().collect::<Vec<_>>() {
            // After a long stop, one entry may have passed several of its limits.
            while self.lobby.people.get(&who).is_some_and(|person| person.expires_at() <= now) {
                self.expire_person(who);
            }
        }
        self.lobby.recent_games.retain(|_, recent| now < recent.until);
    }

    fn expire_person(&mut self, who: Who) {
        let result = self.lobby.last_result(who);
        let Some(result) = result.filter(|result| result.rematch != RematchState::Closed) else {
            return self.leave(who);
        };
        let result = result.clone();
        if result.ended_at + REMATCH_LIFETIME <= self.now {
            self.close_rematch(who);
            return self.close_rematch_for_opponent(&result);
        }
        // It is their absence that has gone on for too long.
        self.withdraw_offer(who);
        if let Some(offerer) = result.opponent.filter(|_| result.rematch == RematchState::Offered) {
            self.refuse(offerer, ErrorCode::RematchGone);
        }
    }
}
