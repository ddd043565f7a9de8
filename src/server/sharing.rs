//! What a bot's owner opens to other users, and what they may then do with it.

use super::{Call, Reply, require, store::PageNumber};
use crate::{
    protocol::{Bot, BotId, ErrorCode, FieldedBot, Listing, Partner, TITLE_LENGTH, UserId},
    sandbox::Code,
};

/// A bot as the caller may play against it. Its code is not for the caller's eyes.
pub struct Sparring {
    pub owner: UserId,
    pub bot: FieldedBot,
    pub code: Code,
}

impl Call {
    pub async fn share_bot(&self, id: BotId, shared: bool) -> Reply<Bot> {
        self.own_bot(id).await?;
        self.site.store.share_bot(id, shared).await?;
        self.own_bot(id).await
    }

    /// The copy is private, and starts a history of its own.
    pub async fn fork_bot(&self, id: BotId) -> Reply<Bot> {
        let Bot { title, description, code, .. } = self.readable_bot(id).await?;
        self.create_bot(&title, &description, code).await
    }

    pub async fn partners(&self, search: &str, page: Option<u64>) -> Reply<Listing<Partner>> {
        let caller = self.signed_in()?.id;
        self.site.store.partners(caller, search_text(search)?, PageNumber::new(page)?).await
    }

    /// The latest version of a bot that the caller may read, or else the one on the ladder.
    pub(super) async fn sparring_partner(&self, id: BotId) -> Reply<Sparring> {
        let caller = self.signed_in()?.id;
        let bot = self.site.store.bot(id).await?.ok_or(ErrorCode::NotFound)?;
        require(!bot.paused, ErrorCode::BotPaused)?;
        let number =
            if bot.is_readable_by(caller) { Some(bot.version) } else { bot.ladder_version };
        let version = self.site.store.version(id, number.ok_or(ErrorCode::NotYourBot)?).await?;
        let version = version.ok_or(ErrorCode::NotFound)?;
        require(version.compile_error.is_none(), ErrorCode::BotDoesNotCompile)?;
        Ok(Sparring {
            owner: bot.owner,
            bot: FieldedBot { id, title: bot.title, version: version.version },
            code: Code::new(&version.code),
        })
    }
}

/// No name is longer than a title.
pub(super) fn search_text(search: &str) -> Reply<&str> {
    let search = search.trim();
    require(search.chars().count() <= *TITLE_LENGTH.end(), ErrorCode::SearchLength)?;
    require(!search.contains(char::is_control), ErrorCode::ControlCharacters)?;
    Ok(search)
}
