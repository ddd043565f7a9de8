//! What only a bot's owner may do with it: open it, read its history and pin positions.

use kob_protocol::{
    Bot, BotId, ErrorCode, Listing, MEMORY_BYTES, PIN_NAME_LENGTH, Pin, PinId, Version,
    VersionSummary, Workbench,
};
use kob_rules::{Direction, Memory, PositionLine, Seed};
use kob_store::NewPin;

use super::Bots;
use crate::{
    access::{Actor, policy},
    common::{ServerError, ServerResult, checked_name, page_number, require},
};

/// A pin as its author sent it.
pub struct PinForm {
    pub name: String,
    /// A KOB position line.
    pub position: String,
    pub seed: Seed,
    pub memory: Option<String>,
    /// A digit for each direction.
    pub accepted: String,
}

impl Bots {
    /// `id` is `None` for a bot that is not saved yet.
    pub async fn workbench(&self, actor: &Actor, id: Option<BotId>) -> ServerResult<Workbench> {
        let user = policy::signed_in(actor)?.id;
        let bot = match id {
            Some(id) => Some(self.own(actor, id).await?),
            None => None,
        };
        Ok(Workbench {
            bot,
            own_bots: self.store.bot_names(user).await?,
            budget: self.budget,
            draft_key: self.secret.seal_key(&format!("drafts of user {user}")),
        })
    }

    pub async fn versions(
        &self,
        actor: &Actor,
        id: BotId,
        page: Option<u64>,
    ) -> ServerResult<Listing<VersionSummary>> {
        self.own(actor, id).await?;
        Ok(self.store.versions(id, page_number(page)?).await?)
    }

    pub async fn version(&self, actor: &Actor, id: BotId, number: i32) -> ServerResult<Version> {
        let bot = self.own(actor, id).await?;
        require((1..=bot.version).contains(&number), ErrorCode::NotFound)?;
        Ok(self.store.version(id, number).await?.ok_or(ErrorCode::VersionDeleted)?)
    }

    /// Deletes the versions before `first_kept`, except any that is in use. It gives the bot.
    pub async fn delete_versions(
        &self,
        actor: &Actor,
        id: BotId,
        first_kept: i32,
    ) -> ServerResult<Bot> {
        self.own(actor, id).await?;
        self.store.delete_versions(id, first_kept).await?;
        self.own(actor, id).await
    }

    pub async fn pins(&self, actor: &Actor, bot: BotId) -> ServerResult<Vec<Pin>> {
        self.own(actor, bot).await?;
        Ok(self.store.pins(bot).await?)
    }

    pub async fn add_pin(&self, actor: &Actor, bot: BotId, form: PinForm) -> ServerResult<Pin> {
        let owner = self.own(actor, bot).await?.owner;
        self.quota.require_room(owner).await?;
        let name = checked_name(&form.name, PIN_NAME_LENGTH, ErrorCode::PinNameLength)?;
        require(form.memory.as_deref().is_none_or(is_valid_memory), ErrorCode::BadMemory)?;
        let pin = NewPin {
            name: name.to_owned(),
            position: read_position(&form.position)?,
            seed: form.seed,
            memory: Memory(form.memory),
            accepted: read_moves(&form.accepted)?,
        };
        Ok(self.store.add_pin(bot, pin).await?)
    }

    pub async fn remove_pin(&self, actor: &Actor, bot: BotId, id: PinId) -> ServerResult<()> {
        self.own(actor, bot).await?;
        Ok(self.store.remove_pin(bot, id).await?)
    }
}

pub(super) fn read_position(line: &str) -> ServerResult<PositionLine> {
    line.parse().map_err(|cause| ServerError::from(ErrorCode::BadPosition).because(cause))
}

fn read_moves(digits: &str) -> ServerResult<Vec<Direction>> {
    let all_valid = digits.chars().all(|digit| Direction::from_digit(digit).is_some());
    require(all_valid && !digits.is_empty(), ErrorCode::NoAcceptedMove)?;
    Ok(Direction::ALL.into_iter().filter(|way| digits.contains(way.digit())).collect())
}

fn is_valid_memory(json: &str) -> bool {
    json.len() <= MEMORY_BYTES && serde_json::from_str::<serde_json::Map<_, _>>(json).is_ok()
}
