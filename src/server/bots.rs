use super::{
    Call, Reply, require,
    store::{BotDraft, PageNumber},
};
use crate::{
    protocol::{
        ApiError, BOTS_PER_USER, Bot, BotId, CODE_BYTES, DESCRIPTION_LENGTH, ErrorCode, FieldedBot,
        Listing, PAGE_SIZE, TITLE_LENGTH,
    },
    sandbox::Code,
};

impl Call {
    pub async fn create_bot(&self, title: &str, description: &str, code: String) -> Reply<Bot> {
        let owner = self.signed_in()?.id;
        self.site.store.create_bot(owner, self.draft(title, description, code).await?).await
    }

    pub async fn update_bot(
        &self,
        id: BotId,
        title: &str,
        description: &str,
        code: String,
        base_version: i32,
    ) -> Reply<Bot> {
        self.own_bot(id).await?;
        let draft = self.draft(title, description, code).await?;
        let bot = self.site.store.update_bot(id, draft, base_version).await?;
        // The save stands, even if an estimate goes stale.
        _ = self.retime_entries(&bot).await;
        Ok(bot)
    }

    pub async fn delete_bot(&self, id: BotId) -> Reply<()> {
        self.own_bot(id).await?;
        self.site.store.delete_bot(id).await?;
        // Its opponents on the ladder may now be short of games.
        self.site.schedule_changed.ring();
        Ok(())
    }

    pub(super) async fn own_bot(&self, id: BotId) -> Reply<Bot> {
        let bot = self.readable_bot(id).await?;
        require(bot.owner == self.signed_in()?.id, ErrorCode::NotYourBot)?;
        Ok(bot)
    }

    /// All code that a caller is shown is allowed here.
    pub async fn readable_bot(&self, id: BotId) -> Reply<Bot> {
        let caller = self.signed_in()?.id;
        let bot = self.site.store.bot(id).await?.ok_or(ErrorCode::NotFound)?;
        require(bot.is_readable_by(caller), ErrorCode::NotYourBot)?;
        Ok(bot)
    }

    pub async fn bots(&self, page: Option<u64>) -> Reply<Listing<Bot>> {
        self.site.store.bots_of(self.signed_in()?.id, PageNumber::new(page)?).await
    }

    /// All of the caller's bots that may play.
    pub async fn playable_bots(&self) -> Reply<Vec<FieldedBot>> {
        let mut playable = Vec::new();
        for page in 1..=BOTS_PER_USER.div_ceil(PAGE_SIZE) {
            let bots =
                self.bots(Some(page)).await?.items.into_iter().filter(|bot| may_play(bot).is_ok());
            playable.extend(bots.map(|bot| bot.fielded()));
        }
        Ok(playable)
    }

    async fn draft(&self, title: &str, description: &str, code: String) -> Reply<BotDraft> {
        let (title, description) = (title.trim(), description.trim().replace("\r\n", "\n"));
        require(TITLE_LENGTH.contains(&title.chars().count()), ErrorCode::TitleLength)?;
        require(
            DESCRIPTION_LENGTH.contains(&description.chars().count()),
            ErrorCode::DescriptionLength,
        )?;
        require(code.len() <= CODE_BYTES, ErrorCode::CodeLength)?;
        let unprintable = [
            ("title", title.contains(char::is_control)),
            ("description", description.contains(|c: char| c.is_control() && !c.is_whitespace())),
            ("code", code.contains('\0')),
        ];
        if let Some((field, _)) = unprintable.iter().find(|(_, found)| *found) {
            return Err(ApiError::from(ErrorCode::ControlCharacters).in_field(field));
        }
        // The code is saved even if no sandbox can check it. If it is bad, it forfeits when played.
        let verdict = self.site.runner.check(Code::new(&code)).await;
        let verdict =
            verdict.inspect_err(|error| tracing::error!(%error, "a bot was saved unchecked"));
        let compile_error = verdict.ok().and_then(Result::err);
        Ok(BotDraft { title: title.to_owned(), description, code, compile_error })
    }
}

/// Whether the server may run a bot's latest version.
pub(super) fn may_play(bot: &Bot) -> Reply<()> {
    require(!bot.paused, ErrorCode::BotPaused)?;
    require(bot.compile_error.is_none(), ErrorCode::BotDoesNotCompile)
}
