//! One side of a live game, and the check that it may still play.

use kob_protocol::{ErrorCode, Player};
use kob_sandbox::Code;
use serde::{Deserialize, Serialize};

use crate::{
    access::{Who, policy},
    common::{ServerResult, require},
    live::Live,
};

/// A person who steers by hand, a person's bot, or a bot that someone chose as their opponent.
#[derive(Clone, Serialize, Deserialize)]
pub struct Participant {
    /// Whose side it is. `None` for a bot that is only there as an opponent.
    pub who: Option<Who>,
    pub player: Player,
    /// `None` for a snake that is steered by hand.
    pub code: Option<Code>,
}

impl Participant {
    pub fn is_bot(&self) -> bool {
        self.code.is_some()
    }
}

impl Live {
    /// A participant may wait an hour for a game, and meanwhile its owner may be banned or its bot
    /// paused. A paused bot is an error, so that the caller can say why.
    ///
    /// It reads the store, so call it before taking the lobby's lock.
    pub(super) async fn may_still_play(
        &self,
        participant: &Participant,
        opponent: Who,
    ) -> ServerResult<bool> {
        if let Some(owner) = participant.player.user
            && self.store().account(owner).await?.is_none_or(|account| account.is_banned)
        {
            return Ok(false);
        }
        let Some(fielded) = &participant.player.bot else { return Ok(true) };
        let bot = self.store().bot(fielded.id).await?;
        require(!bot.as_ref().is_some_and(|bot| bot.paused), ErrorCode::BotPaused)?;
        if participant.who.is_some() {
            return Ok(true);
        }
        // Its owner did not bring it, so it plays only while it is open to the opponent.

        Ok(bot.is_some_and(|bot| policy::play_against(opponent.user(), &bot).is_ok()))
    }
}
