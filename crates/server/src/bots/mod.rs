//! Users' bots: saving, sharing and sparring, and what the workshop keeps for them.

mod estimates;
mod modules;
mod remote;
mod saving;
mod sharing;
mod sparring;
mod workshop;

use std::sync::Arc;

use kob_protocol::{BOTS_PER_USER, Bot, BotId, ErrorCode, FieldedBot, Listing, PAGE_SIZE, UserId};
use kob_rules::Budget;
pub use kob_store::SaveBase;
use kob_store::Store;

use self::sparring::TurnsPerUser;
pub(crate) use self::{modules::delete_unused_modules_every, saving::require_rhai};
pub use self::{remote::RemoteBotSocket, saving::BotForm, sharing::OpposingBot, workshop::PinForm};
use crate::{
    access::{Actor, policy},
    common::{
        Quota, ServerResult, SiteSecret, page_number,
        rate_limits::{self, RateLimit},
    },
    runner::Runner,
};

#[derive(Clone)]
pub struct Bots {
    store: Store,
    runner: Runner,
    secret: SiteSecret,
    budget: Budget,
    quota: Quota,
    sparring_turns: TurnsPerUser,
    connection_limit: Arc<RateLimit<UserId>>,
}

impl Bots {
    pub(crate) fn new(
        store: Store,
        runner: Runner,
        secret: SiteSecret,
        budget: Budget,
        quota: Quota,
    ) -> Self {
        let connection_limit = Arc::new(RateLimit::new(rate_limits::BOT_CONNECTIONS));
        Self {
            store,
            runner,
            secret,
            budget,
            quota,
            sparring_turns: TurnsPerUser::default(),
            connection_limit,
        }
    }

    /// A bot with its code, if it is the actor's or is shared.
    pub async fn readable(&self, actor: &Actor, id: BotId) -> ServerResult<Bot> {
        let bot = self.find(actor, id).await?;
        policy::read_bot(actor, &bot)?;
        Ok(bot)
    }

    /// A bot with its code, if it is the actor's.
    pub(crate) async fn own(&self, actor: &Actor, id: BotId) -> ServerResult<Bot> {
        let bot = self.find(actor, id).await?;
        policy::manage_bot(actor, &bot)?;
        Ok(bot)
    }

    /// The actor's own, newest first.
    pub async fn list(&self, actor: &Actor, page: Option<u64>) -> ServerResult<Listing<Bot>> {
        let owner = policy::signed_in(actor)?.id;
        Ok(self.store.bots_of(owner, page_number(page)?).await?)
    }

    /// All of the actor's bots that may play.
    pub async fn playable(&self, actor: &Actor) -> ServerResult<Vec<FieldedBot>> {
        let mut playable = Vec::new();
        for page in 1..=BOTS_PER_USER.div_ceil(PAGE_SIZE) {
            let bots = self.list(actor, Some(page)).await?.items;
            let runnable = bots.iter().filter(|bot| policy::run_bot(bot).is_ok());
            playable.extend(runnable.map(Bot::fielded));
        }
        Ok(playable)
    }

    pub async fn delete(&self, actor: &Actor, id: BotId) -> ServerResult<()> {
        if self.own(actor, id).await?.online {
            self.runner.remote.close(id, ErrorCode::BotGone).await;
        }
        Ok(self.store.delete_bot(id).await?)
    }

    /// A guest is refused before the look-up, so that they cannot learn which ids exist.
    async fn find(&self, actor: &Actor, id: BotId) -> ServerResult<Bot> {
        policy::signed_in(actor)?;
        Ok(self.store.bot(id).await?.ok_or(ErrorCode::NotFound)?)
    }
}
