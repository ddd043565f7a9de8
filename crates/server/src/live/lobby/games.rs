//! A game's entry, from when it is agreed until it is called off or ends.

use kob_protocol::{BotId, ErrorCode, LiveGame, Opponent};
use kob_rules::{PerSeat, Seat, WallCount};
use kob_store::NodeId;

use super::{
    Effect, GameKey, GamePhase, GameSetup, Hosting, NewGame, Origin, PlayerState, SeatedGame, Side,
    Wait, transition::Transition,
};
use crate::access::Who;

impl Transition {
    pub fn play_bot(
        &mut self,
        who: Who,
        bot: Option<BotId>,
        opponent: Opponent,
        walls: WallCount,
        new: NewGame,
    ) -> Result<(), ErrorCode> {
        self.require_free(who)?;
        let sides = PerSeat::new(Side::Person { who, bot }, Side::Bot(opponent));
        self.seat(
            GameSetup { sides, walls, rated: false, challenge: None },
            Origin::AgainstBot,
            new,
        );
        Ok(())
    }

    /// The caller has checked that each of its people wishes to play it.
    pub fn seat(&mut self, setup: GameSetup, origin: Origin, new: NewGame) {
        for who in setup.people() {
            self.enter(who, PlayerState::Seated(new.key));
        }
        let phase = GamePhase::Waiting(None);
        let game = SeatedGame { setup, origin, phase, host: Some(new.host), epoch: 0 };
        self.lobby.games.insert(new.key, game);
        self.effects.push(Effect::Host(new.key));
    }

    pub fn note_wait(&mut self, hosting: Hosting, wait: Wait) -> Result<(), ErrorCode> {
        self.unstarted(hosting)?.phase = GamePhase::Waiting(Some(wait));
        Ok(())
    }

    pub fn start(&mut self, hosting: Hosting, game: LiveGame) -> Result<(), ErrorCode> {
        self.unstarted(hosting)?.phase = GamePhase::Playing(Box::new(game));
        Ok(())
    }

    pub fn call_off_for(
        &mut self,
        hosting: Hosting,
        leavers: &[Who],
        cause: ErrorCode,
    ) -> Result<(), ErrorCode> {
        self.unstarted(hosting)?;
        self.call_off(hosting.key, leavers);
        for &who in leavers {
            self.refuse(who, cause);
        }
        Ok(())
    }

    /// Removes a game that has not started. Whoever is not among the leavers goes back to what they
    /// were waiting for, if that still stands.
    pub fn call_off(&mut self, key: GameKey, leavers: &[Who]) {
        let Some(game) = self.lobby.games.remove(&key) else { return };
        self.effects.push(Effect::Stop(key));
        for seat in Seat::BOTH {
            let Some(who) = game.setup.sides[seat].who() else { continue };
            self.lobby.people.remove(&who);
            if leavers.contains(&who) {
                continue;
            }
            match &game.origin {
                Origin::Queue(tickets) => self.enter(who, PlayerState::Queued(tickets[seat])),
                Origin::Link { sender, link } if *sender == who => {
                    self.enter(who, PlayerState::OfferingLink(link.clone()));
                }
                Origin::Link { .. } => self.refuse(who, ErrorCode::ChallengeGone),
                Origin::Rematch | Origin::AgainstBot => self.refuse(who, ErrorCode::RematchGone),
            }
        }
    }

    pub fn end(&mut self, hosting: Hosting, is_aborted: bool) -> Result<(), ErrorCode> {
        let game = self.hosted(hosting)?;
        let id = game.id().ok_or(ErrorCode::GameNotLive)?;
        let setup = game.setup.clone();
        self.lobby.games.remove(&hosting.key);
        self.show_result(id, setup, is_aborted);
        Ok(())
    }

    /// Of two nodes that try to adopt a game, the second finds that the epoch has moved on.
    pub fn change_host(&mut self, hosting: Hosting, host: Option<NodeId>) -> Result<(), ErrorCode> {
        let game = self.hosted(hosting)?;
        game.host = host;
        game.epoch += 1;
        if host.is_some() {
            self.effects.push(Effect::Host(hosting.key));
        }
        Ok(())
    }

    fn hosted(&mut self, hosting: Hosting) -> Result<&mut SeatedGame, ErrorCode> {
        let game = self.lobby.games.get_mut(&hosting.key);
        game.filter(|game| game.epoch == hosting.epoch).ok_or(ErrorCode::GameNotLive)
    }

    fn unstarted(&mut self, hosting: Hosting) -> Result<&mut SeatedGame, ErrorCode> {
        let game = self.hosted(hosting)?;
        if game.id().is_some() { Err(ErrorCode::GameNotLive) } else { Ok(game) }
    }
}
