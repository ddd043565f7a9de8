//! What a bot's owner opens to other users, and what they may then do with it.

use kob_protocol::{Bot, BotId, ErrorCode, FieldedBot, Listing, Partner, UserId};
use kob_sandbox::Code;

use super::{BotForm, Bots};
use crate::{
    access::{Actor, policy},
    common::{ServerResult, page_number, require, search_text},
};

/// A bot as the actor may play against it. They may not see its code.
pub struct OpposingBot {
    pub owner: UserId,
    pub bot: FieldedBot,
    pub code: Code,
}

impl Bots {
    pub async fn share(&self, actor: &Actor, id: BotId, shared: bool) -> ServerResult<Bot> {
        self.own(actor, id).await?;
        self.store.share_bot(id, shared).await?;
        self.own(actor, id).await
    }

    /// The copy is private, and starts a history of its own. That of a paused bot is paused too.
    pub async fn fork(&self, actor: &Actor, id: BotId) -> ServerResult<Bot> {
        let Bot { title, description, code, paused, .. } = self.readable(actor, id).await?;
        self.create_maybe_paused(actor, BotForm { title, description, code }, None, paused).await
    }

    /// Other users' bots that the actor may play against.
    pub async fn partners(
        &self,
        actor: &Actor,
        search: &str,
        page: Option<u64>,
    ) -> ServerResult<Listing<Partner>> {
        let user = policy::signed_in(actor)?.id;
        Ok(self.store.partners(user, search_text(search)?, page_number(page)?).await?)
    }

    pub(crate) async fn opposing(&self, actor: &Actor, id: BotId) -> ServerResult<OpposingBot> {
        self.version_to_oppose(actor.user_id(), self.find(actor, id).await?).await
    }

    /// `challenger` is `None` for a guest.
    pub(crate) async fn version_to_oppose(
        &self,
        challenger: Option<UserId>,
        bot: Bot,
    ) -> ServerResult<OpposingBot> {
        let id = bot.id;
        let number = policy::play_against(challenger, &bot)?;
        let version = self.store.version(id, number).await?.ok_or(ErrorCode::NotFound)?;
        require(version.compile_error.is_none(), ErrorCode::BotDoesNotCompile)?;
        Ok(OpposingBot {
            owner: bot.owner,
            bot: FieldedBot { id, title: bot.title, version: number, kind: bot.kind },
            code: Code::new(&version.code),
        })
    }
}
