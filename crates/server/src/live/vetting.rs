//! An entrant may wait an hour for a game, and its bot or its owner may be stopped meanwhile.

use kob_protocol::ErrorCode;

use super::{Arena, Entrant};
use crate::{
    access::{Who, policy},
    common::{ServerResult, require},
};

impl Arena {
    /// Whether an entrant that was vetted a while ago may still play `opponent`. A paused bot is
    /// an error, which says so. It reads the store, so call it before taking the lobby's lock.
    pub(super) async fn may_still_play(
        &self,
        entrant: &Entrant,
        opponent: Who,
    ) -> ServerResult<bool> {
        if let Some(owner) = entrant.player.user
            && self.0.store.account(owner).await?.is_none_or(|account| account.is_banned)
        {
            return Ok(false);
        }
        let Some(fielded) = &entrant.player.bot else { return Ok(true) };
        let bot = self.0.store.bot(fielded.id).await?;
        require(!bot.as_ref().is_some_and(|bot| bot.paused), ErrorCode::BotPaused)?;
        // A bot that its owner did not field plays only while it is open to the opponent.
        let challenger = match opponent {
            Who::User(id) => Some(id),
            Who::Guest(_) => None,
        };
        let is_open = bot.is_some_and(|bot| policy::play_against(challenger, &bot).is_ok());
        Ok(entrant.who.is_some() || is_open)
    }
}
