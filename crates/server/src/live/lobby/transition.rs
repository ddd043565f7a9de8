//! Entering and leaving states. The other files of the lobby build their commands from these.

use kob_protocol::{ErrorCode, RematchState};

use super::{Effect, GamePhase, Lobby, Person, PlayerState, Timestamp, Wait};
use crate::access::Who;

/// One command at work on a copy of the lobby, which is kept only if the command succeeds.
pub(super) struct Transition {
    pub lobby: Lobby,
    pub now: Timestamp,
    pub effects: Vec<Effect>,
}

impl Transition {
    /// An error unless the person may ask for a new game.
    pub fn require_free(&self, who: Who) -> Result<(), ErrorCode> {
        let Some(PlayerState::Seated(key)) = self.lobby.state(who) else { return Ok(()) };
        // A link may wait an hour for a friend, and must not tie anyone down for that long.
        let waits_for_a_friend = self.lobby.games.get(key).is_some_and(|game| {
            game.unused_link().is_some()
                && matches!(game.phase, GamePhase::Waiting(Some(Wait::People(_))))
        });
        if waits_for_a_friend { Ok(()) } else { Err(ErrorCode::AlreadyPlaying) }
    }

    pub fn enter(&mut self, who: Who, state: PlayerState) {
        self.leave(who);
        self.lobby.people.insert(who, Person { state, away_until: None });
    }

    /// Makes a person idle, and releases whoever was waiting on them. The caller has checked that
    /// they are not in a game that has started.
    pub fn leave(&mut self, who: Who) {
        let Some(person) = self.lobby.people.remove(&who) else { return };
        match person.state {
            PlayerState::Queued(_) | PlayerState::OfferingLink(_) => {}
            PlayerState::Seated(key) => self.call_off(key, &[who]),
            PlayerState::AtResult(result) => self.close_rematch_for_opponent(&result),
        }
    }

    /// Returns whether they were waiting for anything.
    pub fn stop_waiting(&mut self, who: Who) -> bool {
        match self.lobby.state(who) {
            Some(PlayerState::Queued(_) | PlayerState::OfferingLink(_)) => self.leave(who),
            Some(PlayerState::Seated(key))
                if self.lobby.games.get(key).is_none_or(|game| game.id().is_none()) =>
            {
                self.leave(who);
            }
            Some(PlayerState::AtResult(result)) if result.rematch == RematchState::Offering => {
                self.withdraw_offer(who);
            }
            _ => return false,
        }
        true
    }

    pub fn refuse(&mut self, who: Who, cause: ErrorCode) {
        self.effects.push(Effect::Refuse(who, cause));
    }
}
