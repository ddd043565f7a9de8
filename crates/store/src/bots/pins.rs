//! Pins: positions that a bot is tested on, each with the moves that pass.

use kob_protocol::{BotId, PINS_PER_BOT, Pin, PinId};
use kob_rules::{Direction, Memory, PositionLine, Seed};
use sea_orm::{
    ActiveValue::{NotSet, Set},
    QueryOrder,
    entity::prelude::*,
};

use crate::{
    Store, StoreError, StoreResult,
    entities::pin,
    error::require,
    storage::{count_against_bot, kib_of},
};

pub struct NewPin {
    pub name: String,
    pub position: PositionLine,
    pub seed: Seed,
    pub memory: Memory,
    pub accepted: Vec<Direction>,
}

impl Store {
    pub async fn add_pin(&self, bot: BotId, new: NewPin) -> StoreResult<Pin> {
        let transaction = self.begin().await?;
        require(pins_of(bot).count(&transaction).await? < PINS_PER_BOT, StoreError::TooManyPins)?;
        let row = pin::ActiveModel {
            id: NotSet,
            bot_id: Set(bot.0),
            name: Set(new.name),
            position: Set(new.position.to_string()),
            seed: Set(new.seed.bits() as i64),
            memory: Set(new.memory.0),
            accepted: Set(new.accepted.into_iter().map(Direction::digit).collect()),
        };
        let row = row.insert(&transaction).await?;
        count_against_bot(bot, kib_of_pin(&row), &transaction).await?;
        transaction.commit().await?;
        Ok(row.into())
    }

    pub async fn remove_pin(&self, bot: BotId, id: PinId) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let row = pins_of(bot).filter(pin::Column::Id.eq(id.0)).one(&transaction).await?;
        let row = row.ok_or(StoreError::NotFound)?;
        count_against_bot(bot, -kib_of_pin(&row), &transaction).await?;
        row.delete(&transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Oldest first.
    pub async fn pins(&self, bot: BotId) -> StoreResult<Vec<Pin>> {
        let rows = pins_of(bot).order_by_asc(pin::Column::Id).all(&self.readers).await?;
        Ok(rows.into_iter().map(Pin::from).collect())
    }
}

fn kib_of_pin(row: &pin::Model) -> i64 {
    kib_of(row.memory.as_ref().map_or(0, String::len))
}

fn pins_of(bot: BotId) -> Select<pin::Entity> {
    pin::Entity::find().filter(pin::Column::BotId.eq(bot.0))
}

impl From<pin::Model> for Pin {
    fn from(row: pin::Model) -> Self {
        Self {
            id: PinId(row.id),
            name: row.name,
            position: row.position,
            seed: Seed::from_bits(row.seed as u64),
            memory: Memory(row.memory),
            accepted: row.accepted.chars().filter_map(Direction::from_digit).collect(),
        }
    }
}
