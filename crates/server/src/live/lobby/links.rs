//! Challenge links.

use kob_protocol::{BotId, ChallengeId, ErrorCode};
use kob_rules::PerSeat;

use super::{GameSetup, Link, NewGame, Origin, PlayerState, Side, transition::Transition};
use crate::access::Who;

impl Transition {
    pub fn offer_link(&mut self, who: Who, link: Link) -> Result<(), ErrorCode> {
        self.require_free(who)?;
        self.enter(who, PlayerState::OfferingLink(link));
        Ok(())
    }

    /// It seats both at once. The game then waits until the sender is looking.
    pub fn accept_link(
        &mut self,
        who: Who,
        bot: Option<BotId>,
        id: &ChallengeId,
        new: NewGame,
    ) -> Result<(), ErrorCode> {
        self.require_free(who)?;
        let (sender, link) = self.lobby.link(id).ok_or(ErrorCode::ChallengeGone)?;
        let link = link.clone();
        if sender == who {
            return Err(ErrorCode::OwnChallenge);
        }
        // Accepting again replaces the earlier acceptance, which may have named another bot.
        if self.lobby.state(who) == self.lobby.state(sender) {
            self.leave(who);
        }
        if !matches!(self.lobby.state(sender), Some(PlayerState::OfferingLink(_))) {
            return Err(ErrorCode::ChallengeGone);
        }
        let senders_side = Side::Person { who: sender, bot: link.bot() };
        let sides = PerSeat::seen_from(new.first_seat, senders_side, Side::Person { who, bot });
        let setup =
            GameSetup { sides, walls: link.walls, rated: false, challenge: Some(id.clone()) };
        self.seat(setup, Origin::Link { sender, link }, new);
        Ok(())
    }
}
