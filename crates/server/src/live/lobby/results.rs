//! After a game: its result, and the offer of a rematch.

use kob_protocol::{ErrorCode, GameId, RematchState};
use kob_rules::Seat;

use super::{
    GameSetup, NewGame, Origin, PlayerState, RecentGame, expiry::REMATCH_LIFETIME,
    state::LastResult, transition::Transition,
};
use crate::access::Who;

impl Transition {
    pub fn show_result(&mut self, game: GameId, setup: GameSetup, is_aborted: bool) {
        for seat in Seat::BOTH {
            let Some(who) = setup.sides[seat].who() else { continue };
            let result = LastResult {
                game,
                seat,
                opponent: setup.sides[seat.other()].who(),
                challenge: setup.challenge.clone(),
                ended_at: self.now,
                is_aborted,
                is_untold: is_aborted,
                rematch: RematchState::Open,
            };
            self.enter(who, PlayerState::AtResult(result));
        }
        self.lobby
            .recent_games
            .insert(game, RecentGame { setup, until: self.now + REMATCH_LIFETIME });
    }

    pub fn dismiss(&mut self, who: Who, game: GameId) {
        if self.lobby.last_result(who).is_some_and(|result| result.game == game) {
            self.leave(who);
        }
    }

    pub fn mark_told(&mut self, who: Who) {
        if let Some(result) = self.last_result_mut(who) {
            result.is_untold = false;
        }
    }

    /// It starts once everyone who played has asked. It is unrated, and two people swap seats.
    pub fn ask_for_rematch(
        &mut self,
        who: Who,
        game: GameId,
        new: NewGame,
    ) -> Result<(), ErrorCode> {
        self.require_free(who)?;
        let recent = self.lobby.recent_games.get(&game).ok_or(ErrorCode::RematchGone)?;
        let mut setup = GameSetup { rated: false, ..recent.setup.clone() };
        let seat = setup.seat_of(who).ok_or(ErrorCode::RematchGone)?;

        if let Some(opponent) = setup.sides[seat.other()].who() {
            let result = self.lobby.last_result(who).filter(|result| result.game == game);
            match result.map_or(RematchState::Closed, |result| result.rematch) {
                RematchState::Closed => return Err(ErrorCode::RematchGone),
                RematchState::Open | RematchState::Offering => {
                    self.set_rematch(who, RematchState::Offering);
                    self.set_rematch(opponent, RematchState::Offered);
                    return Ok(());
                }
                RematchState::Offered => self.withdraw_offer(opponent),
            }
            std::mem::swap(&mut setup.sides.a, &mut setup.sides.b);
        }
        self.seat(setup, Origin::Rematch, new);
        self.lobby.recent_games.remove(&game);
        Ok(())
    }

    /// Undoes the offer that a person has made or received. Either may then ask again.
    pub fn withdraw_offer(&mut self, who: Who) {
        let opponent = self.lobby.last_result(who).and_then(|result| result.opponent);
        for person in [Some(who), opponent].into_iter().flatten() {
            self.set_rematch(person, RematchState::Open);
        }
    }

    /// For when a person has left this result.
    pub fn close_rematch_for_opponent(&mut self, result: &LastResult) {
        if let Some(opponent) = result.opponent.filter(|_| result.rematch != RematchState::Closed) {
            self.close_rematch(opponent);
        }
    }

    pub fn close_rematch(&mut self, who: Who) {
        if self
            .lobby
            .last_result(who)
            .is_some_and(|result| result.rematch == RematchState::Offering)
        {
            self.refuse(who, ErrorCode::RematchGone);
        }
        self.set_rematch(who, RematchState::Closed);
    }

    fn set_rematch(&mut self, who: Who, rematch: RematchState) {
        let Some(result) = self.last_result_mut(who) else { return };
        result.rematch = rematch;
        if !result.has_an_offer() {
            self.mark_present(who);
        }
    }

    fn last_result_mut(&mut self, who: Who) -> Option<&mut LastResult> {
        match &mut self.lobby.people.get_mut(&who)?.state {
            PlayerState::AtResult(result) => Some(result),
            _ => None,
        }
    }
}
