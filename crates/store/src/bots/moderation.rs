//! What admins change of bots.

use kob_protocol::BotId;
use sea_orm::{ActiveValue::Set, entity::prelude::*};

use crate::{
    Store, StoreError, StoreResult, Transaction, entities::bot, error::require,
    ladder::take_off_ladder, tournaments::withdraw_from_open_tournaments,
};

impl Store {
    pub async fn set_paused(&self, id: BotId, is_paused: bool) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let change = bot::ActiveModel { is_paused: Set(is_paused), ..Default::default() };
        let this_one = bot::Entity::update_many().set(change).filter(bot::Column::Id.eq(id.0));
        let updated = this_one.exec(&transaction).await?;
        require(updated.rows_affected == 1, StoreError::NotFound)?;
        if is_paused {
            withdraw_from_competition(id, &transaction).await?;
        }
        self.commit_schedule_change(transaction).await
    }
}

/// A tournament that has started plays on with its own copy of the code.
pub async fn withdraw_from_competition(bot: BotId, transaction: &Transaction) -> StoreResult<()> {
    take_off_ladder(bot, transaction).await?;
    withdraw_from_open_tournaments(bot, transaction).await
}
