//! What only a bot's owner may do with it: open it, read its history and pin positions.

use super::{
    Call, Reply, require,
    store::{NewPin, PageNumber},
};
use crate::{
    protocol::{
        ApiError, BotId, ErrorCode, Listing, MEMORY_BYTES, Memory, PIN_NAME_LENGTH, Pin, PinId,
        Version, VersionSummary, Workbench,
    },
    rules::{Direction, PositionLine, Seed},
};

impl Call {
    pub async fn workbench(&self, id: Option<BotId>) -> Reply<Workbench> {
        let caller = self.signed_in()?.id;
        let bot = match id {
            Some(id) => Some(self.own_bot(id).await?),
            None => None,
        };
        Ok(Workbench {
            bot,
            own_bots: self.site.store.bot_names(caller).await?,
            budget: self.site.settings.budget,
            draft_key: self.site.seal_key(&format!("drafts of user {caller}")),
        })
    }

    pub async fn versions(&self, id: BotId, page: Option<u64>) -> Reply<Listing<VersionSummary>> {
        self.own_bot(id).await?;
        self.site.store.versions(id, PageNumber::new(page)?).await
    }

    /// Sharing a bot does not share its past.
    pub async fn version(&self, id: BotId, number: i32) -> Reply<Version> {
        self.own_bot(id).await?;
        Ok(self.site.store.version(id, number).await?.ok_or(ErrorCode::NotFound)?)
    }

    pub async fn pins(&self, bot: BotId) -> Reply<Vec<Pin>> {
        self.own_bot(bot).await?;
        self.site.store.pins(bot).await
    }

    pub async fn add_pin(
        &self,
        bot: BotId,
        name: &str,
        position: &str,
        seed: Seed,
        memory: Option<String>,
        accepted: &str,
    ) -> Reply<Pin> {
        self.own_bot(bot).await?;
        let name = name.trim().to_owned();
        require(PIN_NAME_LENGTH.contains(&name.chars().count()), ErrorCode::PinNameLength)?;
        require(!name.contains(char::is_control), ErrorCode::ControlCharacters)?;
        require(memory.as_deref().is_none_or(could_be_this), ErrorCode::BadMemory)?;
        let (position, accepted) = (read_position(position)?, read_moves(accepted)?);
        let pin = NewPin { name, position, seed, memory: Memory(memory), accepted };
        self.site.store.add_pin(bot, pin).await
    }

    pub async fn remove_pin(&self, bot: BotId, id: PinId) -> Reply<()> {
        self.own_bot(bot).await?;
        self.site.store.remove_pin(bot, id).await
    }
}

pub(super) fn read_position(line: &str) -> Reply<PositionLine> {
    line.parse().map_err(|cause| ApiError::from(ErrorCode::BadPosition).because(cause))
}

fn read_moves(digits: &str) -> Reply<Vec<Direction>> {
    let all_valid = digits.chars().all(|digit| Direction::from_digit(digit).is_some());
    require(all_valid && !digits.is_empty(), ErrorCode::NoAcceptedMove)?;
    Ok(Direction::ALL.into_iter().filter(|way| digits.contains(way.digit())).collect())
}

fn could_be_this(json: &str) -> bool {
    json.len() <= MEMORY_BYTES && serde_json::from_str::<serde_json::Map<_, _>>(json).is_ok()
}
