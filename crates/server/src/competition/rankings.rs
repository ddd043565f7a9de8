//! Rankings, and the public pages of players and bots.

use kob_protocol::{
    BotId, BotProfile, ErrorCode, House, LadderState, Listing, Opponent, Player, Profile,
    RankedBot, RankedPlayer, UserId,
};
use kob_store::{RankingPage, Store};

use crate::{
    access::{Actor, Visibility, policy},
    common::{ServerResult, page_number, search_text},
};

pub struct Rankings {
    pub(crate) store: Store,
    pub(crate) visibility: Visibility,
    pub(crate) runner_cores: tokio::sync::watch::Receiver<usize>,
}

/// Which part of a ranking is asked for.
pub struct RankingQuery {
    pub page: Option<u64>,
    pub search: String,
    /// The page with the actor's own row. A page number or a search overrides it.
    pub mine: bool,
}

impl Rankings {
    pub async fn players(
        &self,
        actor: &Actor,
        query: &RankingQuery,
    ) -> ServerResult<Listing<RankedPlayer>> {
        policy::read_site(actor, self.visibility)?;
        Ok(self.store.player_rankings(query.ranking_page(actor)?).await?)
    }

    pub async fn bots(
        &self,
        actor: &Actor,
        query: &RankingQuery,
    ) -> ServerResult<Listing<RankedBot>> {
        policy::read_site(actor, self.visibility)?;
        Ok(self.store.bot_rankings(query.ranking_page(actor)?).await?)
    }

    pub async fn player_profile(&self, actor: &Actor, id: UserId) -> ServerResult<Profile> {
        policy::read_site(actor, self.visibility)?;
        Ok(self.store.profile(id).await?.ok_or(ErrorCode::NotFound)?)
    }

    pub async fn bot_profile(&self, actor: &Actor, bot: Opponent) -> ServerResult<BotProfile> {
        policy::read_site(actor, self.visibility)?;
        match bot {
            Opponent::Bot(id) => self.user_bot_profile(actor, id).await,
            Opponent::House(house) => self.house_bot_profile(house).await,
        }
    }

    async fn house_bot_profile(&self, house: House) -> ServerResult<BotProfile> {
        Ok(BotProfile {
            player: Player::house(house),
            description: String::new(),
            shared: true,
            paused: false,
            online: false,
            playable_version: None,
            ladder: self.store.ladder_career(Opponent::House(house)).await?,
        })
    }

    async fn user_bot_profile(&self, actor: &Actor, id: BotId) -> ServerResult<BotProfile> {
        let bot = self.store.bot(id).await?.ok_or(ErrorCode::NotFound)?;
        let mut ladder = self.store.ladder_career(Opponent::Bot(id)).await?;
        if let Some(career) = &mut ladder
            && !policy::sees_failures_of(actor.user_id(), Some(bot.owner))
        {
            career.paused_by = None;
        }
        if let Some(career) = ladder.as_mut().filter(|career| career.state == LadderState::Placing)
        {
            let cores = *self.runner_cores.borrow();
            let seconds = self.store.placement_seconds_left(id, cores).await?;
            career.seconds_left = seconds.map(|seconds| seconds.ceil() as u64);
        }
        let is_owner = actor.user_id() == Some(bot.owner);
        let playable_version =
            if is_owner { self.store.last_version_that_compiles(id).await? } else { None };
        let owner = self.store.account(bot.owner).await?;
        let player = Player {
            user: Some(bot.owner),
            nickname: owner.map(|account| account.user.nickname),
            bot: Some(bot.fielded()),
            ..Player::default()
        };
        Ok(BotProfile {
            player,
            description: bot.description,
            shared: bot.shared,
            paused: bot.paused,
            online: bot.online,
            playable_version,
            ladder,
        })
    }
}

impl RankingQuery {
    fn ranking_page(&self, actor: &Actor) -> ServerResult<RankingPage<'_>> {
        Ok(match search_text(&self.search)? {
            "" if self.mine && self.page.is_none() => {
                RankingPage::WithUser(policy::signed_in(actor)?.id)
            }
            "" => RankingPage::Numbered(page_number(self.page)?),
            text => RankingPage::Search(text, page_number(self.page)?),
        })
    }
}
