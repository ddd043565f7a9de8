//! Pins: positions that a bot is tested on, each with the moves that pass.

use kob_protocol::{BotId, PINS_PER_BOT, Pin, PinId};
use kob_rules::{Direction, Memory, PositionLine, Seed};
use sea_orm::{
    ActiveValue::{NotSet, Set},
    QueryOrder,
    entity::prelude::*,
};

use crate::{Store, StoreError, StoreResult, entities::pin, error::require};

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
        transaction.commit().await?;
        Ok(row.into())
    }

    pub async fn remove_pin(&self, bot: BotId, id: PinId) -> StoreResult<()> {
        let this_one = pin::Entity::delete_by_id(id.0).filter(pin::Column::BotId.eq(bot.0));
        let deleted = this_one.exec(&self.writer).await?;
        require(deleted.rows_affected == 1, StoreError::NotFound)
    }

    /// Oldest first.
    pub async fn pins(&self, bot: BotId) -> StoreResult<Vec<Pin>> {
        let rows = pins_of(bot).order_by_asc(pin::Column::Id).all(&self.readers).await?;
        Ok(rows.into_iter().map(Pin::from).collect())
    }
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
