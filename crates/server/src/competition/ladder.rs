//! Putting a bot on the ladder and taking it off. The scheduler plays its games.

use kob_protocol::{AllowedBots, Bot, BotId, ErrorCode};
use kob_store::Store;

use crate::{
    access::{Actor, policy},
    bots::Bots,
    common::{Quota, ServerResult, require},
};

pub struct Ladder {
    pub(crate) store: Store,
    pub(crate) bots: Bots,
    pub(crate) quota: Quota,
}

impl Ladder {
    /// Enters a version, or else the latest. It also ends a pause for forfeits.
    pub async fn enter(&self, actor: &Actor, id: BotId, version: Option<i32>) -> ServerResult<Bot> {
        let bot = self.bots.own(actor, id).await?;
        policy::use_kind(bot.kind, AllowedBots::Budgeted)?;
        self.quota.require_room(bot.owner).await?;
        let chosen = self.bots.version(actor, id, version.unwrap_or(bot.version)).await?;
        require(chosen.compile_error.is_none(), ErrorCode::BotDoesNotCompile)?;
        self.store.enter_ladder(&Bot { version: chosen.version, ..bot }).await?;
        self.bots.own(actor, id).await
    }

    pub async fn leave(&self, actor: &Actor, id: BotId) -> ServerResult<Bot> {
        self.bots.own(actor, id).await?;
        self.store.leave_ladder(id).await?;
        self.bots.own(actor, id).await
    }
}
