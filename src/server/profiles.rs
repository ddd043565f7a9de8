//! Rankings, and the public pages of players and bots.

use super::{
    Call, Reply,
    sharing::search_text,
    store::{PageNumber, Window},
};
use crate::protocol::{
    BotProfile, ErrorCode, Listing, Opponent, Player, Profile, RankedBot, RankedPlayer, UserId,
};

impl Call {
    pub async fn player_rankings(
        &self,
        page: Option<u64>,
        search: &str,
        mine: bool,
    ) -> Reply<Listing<RankedPlayer>> {
        self.site.store.player_rankings(self.window(page, search, mine)?).await
    }

    pub async fn bot_rankings(
        &self,
        page: Option<u64>,
        search: &str,
        mine: bool,
    ) -> Reply<Listing<RankedBot>> {
        self.site.store.bot_rankings(self.window(page, search, mine)?).await
    }

    /// A page that is asked for by number comes before the caller's own.
    fn window<'a>(&self, page: Option<u64>, search: &'a str, mine: bool) -> Reply<Window<'a>> {
        self.may_read()?;
        Ok(match search_text(search)? {
            "" if mine && page.is_none() => Window::Around(self.signed_in()?.id),
            "" => Window::Page(PageNumber::new(page)?),
            text => Window::Search(text, PageNumber::new(page)?),
        })
    }

    pub async fn profile(&self, id: UserId) -> Reply<Profile> {
        self.may_read()?;
        Ok(self.site.store.profile(id).await?.ok_or(ErrorCode::NotFound)?)
    }

    pub async fn bot_profile(&self, id: Opponent) -> Reply<BotProfile> {
        self.may_read()?;
        let (store, mut ladder) = (&self.site.store, self.site.store.ladder_career(id).await?);
        let bot = match id {
            Opponent::Bot(id) => store.bot(id).await?.ok_or(ErrorCode::NotFound)?,
            Opponent::House(house) => {
                let (player, description) = (Player::house(house), String::new());
                return Ok(BotProfile { player, description, shared: true, paused: false, ladder });
            }
        };
        if self.user.as_ref().is_none_or(|user| user.id != bot.owner) {
            ladder.iter_mut().for_each(|career| career.paused_by = None);
        }
        let player = Player {
            user: Some(bot.owner),
            nickname: store.account(bot.owner).await?.map(|account| account.user.nickname),
            bot: Some(bot.fielded()),
            ..Player::default()
        };
        Ok(BotProfile {
            player,
            description: bot.description,
            shared: bot.shared,
            paused: bot.paused,
            ladder,
        })
    }
}
