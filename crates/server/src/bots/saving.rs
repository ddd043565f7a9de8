//! Creating a bot, and saving a new version of one.

use kob_protocol::{
    AllowedBots, Bot, BotId, BotKind, CODE_BYTES, CREATION_KEY_BYTES, DESCRIPTION_LENGTH,
    ErrorCode, Failure, TITLE_LENGTH, UserId,
};
use kob_sandbox::Code;
use kob_store::{BotDraft, SaveBase};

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
    /// A request with a `key` that the actor has used before gives the bot that it made then.
    pub async fn create(
        &self,
        actor: &Actor,
        form: BotForm,
        key: Option<&str>,
    ) -> ServerResult<Bot> {
        self.create_maybe_paused(actor, form, key, false).await
    }

    pub(super) async fn create_maybe_paused(
        &self,
        actor: &Actor,
        form: BotForm,
        key: Option<&str>,
        is_paused: bool,
    ) -> ServerResult<Bot> {
        let owner = policy::signed_in(actor)?.id;
        let key = key.filter(|key| !key.is_empty());
        if key.is_some_and(|key| key.len() > CREATION_KEY_BYTES || key.contains(char::is_control)) {
            let refusal = ServerError::from(ErrorCode::BadRequest).in_field("key");
            return Err(
                refusal.because(format!("a key is up to {CREATION_KEY_BYTES} bytes of text"))
            );
        }
        let is_repeated = match key {
            Some(key) => self.store.has_creation_key(owner, key).await?,
            None => false,
        };
        // A remote bot is made by connecting it.
        policy::use_kind(BotKind::of(&form.code), AllowedBots::Budgeted)?;
        if !is_repeated {
            self.require_room_for(owner, &form.code).await?;
        }
        let draft = BotDraft { is_paused, ..self.check(form).await? };
        Ok(self.store.create_bot(owner, draft, key).await?)
    }

    pub async fn update(
        &self,
        actor: &Actor,
        id: BotId,
        form: BotForm,
        base: SaveBase,
    ) -> ServerResult<Bot> {
        let old = self.own(actor, id).await?;
        if form.code != old.code {
            let is_same_kind = BotKind::of(&form.code) == old.kind;
            require(is_same_kind && old.kind != BotKind::Remote, ErrorCode::OtherKind)?;
            self.require_room_for(old.owner, &form.code).await?;
        }
        let draft = self.check(form).await?;
        let bot = self.store.update_bot(id, draft, base).await?;
        // If this fails, a tournament's page goes stale. The save still stands.
        _ = self.update_tournament_entries(&bot).await;
        Ok(bot)
    }

    /// An upload that was let through may have filled the quota, and saving it takes no more.
    async fn require_room_for(&self, owner: UserId, code: &str) -> ServerResult<()> {
        if BotKind::of(code) == BotKind::Wasm && self.store.is_unsaved_upload(code, owner).await? {
            return Ok(());
        }
        self.quota.require_room(owner).await
    }

    async fn check(&self, form: BotForm) -> ServerResult<BotDraft> {
        let title = checked_title(&form.title)?;
        let description = form.description.trim().replace("\r\n", "\n");
        let code = form.code;

        let description_length = description.chars().count();
        require(DESCRIPTION_LENGTH.contains(&description_length), ErrorCode::DescriptionLength)?;
        require_storable(&code)?;

        refuse_characters("description", &description, |c| c.is_control() && !c.is_whitespace())?;

        let compile_error = self.compile_error(&code).await;
        Ok(BotDraft { title, description, code, compile_error, is_paused: false })
    }

    /// Code is saved even if no sandbox can check it. If it is bad, it forfeits when it is played.
    async fn compile_error(&self, code: &str) -> Option<Failure> {
        if BotKind::of(code) == BotKind::Remote {
            return None;
        }
        match self.runner.check(Code::new(code)).await {
            Ok(verdict) => verdict.err(),
            Err(error) => {
                tracing::error!(%error, "a bot was saved unchecked");
                None
            }
        }
    }
}

pub(super) fn checked_title(typed: &str) -> ServerResult<String> {
    let title = typed.trim();
    require(TITLE_LENGTH.contains(&title.chars().count()), ErrorCode::TitleLength)?;
    refuse_characters("title", title, char::is_control)?;
    Ok(title.to_owned())
}

pub(crate) fn require_rhai(code: &str) -> ServerResult<()> {
    policy::use_kind(BotKind::of(code), AllowedBots::Rhai)?;
    require_storable(code)
}

fn require_storable(code: &str) -> ServerResult<()> {
    require(code.len() <= CODE_BYTES, ErrorCode::CodeLength)?;
    refuse_characters("code", code, |c| c == '\0')
}

fn refuse_characters(field: &str, text: &str, is_refused: fn(char) -> bool) -> ServerResult<()> {
    if text.contains(is_refused) {
        return Err(ServerError::from(ErrorCode::ControlCharacters).in_field(field));
    }
    Ok(())
}
