//! Creating a bot, and saving a new version of one.

use kob_protocol::{Bot, BotId, CODE_BYTES, DESCRIPTION_LENGTH, ErrorCode, Failure, TITLE_LENGTH};
use kob_sandbox::Code;
use kob_store::BotDraft;

use super::Bots;
use crate::{
    access::{Actor, policy},
    common::{ServerError, ServerResult, require},
};

/// A bot as its author sent it.
pub struct BotForm {
    pub title: String,
    pub description: String,
    pub code: String,
}

impl Bots {
    pub async fn create(&self, actor: &Actor, form: BotForm) -> ServerResult<Bot> {
        let owner = policy::signed_in(actor)?.id;
        self.quota.require_room(owner).await?;
        let draft = self.check(form).await?;
        Ok(self.store.create_bot(owner, draft).await?)
    }

    /// `base_version` is the one that the author edited. If there is a newer one, the save is refused.
    pub async fn update(
        &self,
        actor: &Actor,
        id: BotId,
        form: BotForm,
        base_version: i32,
    ) -> ServerResult<Bot> {
        let old = self.own(actor, id).await?;
        if form.code != old.code {
            self.quota.require_room(old.owner).await?;
        }
        let draft = self.check(form).await?;
        let bot = self.store.update_bot(id, draft, base_version).await?;
        // If this fails, a tournament's estimate goes stale. The save still stands.
        _ = self.update_tournament_estimates(&bot).await;
        Ok(bot)
    }

    async fn check(&self, form: BotForm) -> ServerResult<BotDraft> {
        let title = form.title.trim().to_owned();
        let description = form.description.trim().replace("\r\n", "\n");
        let code = form.code;

        require(TITLE_LENGTH.contains(&title.chars().count()), ErrorCode::TitleLength)?;
        let description_length = description.chars().count();
        require(DESCRIPTION_LENGTH.contains(&description_length), ErrorCode::DescriptionLength)?;
        require(code.len() <= CODE_BYTES, ErrorCode::CodeLength)?;

        refuse_characters("title", &title, char::is_control)?;
        refuse_characters("description", &description, |c| c.is_control() && !c.is_whitespace())?;
        refuse_characters("code", &code, |c| c == '\0')?;

        let compile_error = self.compile_error(&code).await;
        Ok(BotDraft { title, description, code, compile_error })
    }

    /// Code is saved even if no sandbox can check it. If it is bad, it forfeits when it is played.
    async fn compile_error(&self, code: &str) -> Option<Failure> {
        match self.runner.check(Code::new(code)).await {
            Ok(verdict) => verdict.err(),
            Err(error) => {
                tracing::error!(%error, "a bot was saved unchecked");
                None
            }
        }
    }
}

fn refuse_characters(field: &str, text: &str, is_refused: fn(char) -> bool) -> ServerResult<()> {
    if text.contains(is_refused) {
        return Err(ServerError::from(ErrorCode::ControlCharacters).in_field(field));
    }
    Ok(())
}
