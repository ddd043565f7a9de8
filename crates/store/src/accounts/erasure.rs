//! Deleting an account. Games and final standings are other people's history too, so they stay, with
//! nothing in them that the user wrote.

use kob_protocol::UserId;
use sea_orm::{ActiveValue::Set, entity::prelude::*};

use crate::{
    Store, StoreResult, Transaction,
    bots::delete_unused_modules,
    entities::{game, game_player, user},
    tournaments::erase_from_tournaments,
};

impl Store {
    pub async fn delete_account(&self, id: UserId) -> StoreResult<()> {
        let transaction = self.begin().await?.with_longer_deadline().await?;
        erase_user(id, &transaction).await?;
        delete_unused_modules(&transaction).await?;
        self.commit_schedule_change(transaction).await
    }
}

pub async fn erase_user(id: UserId, transaction: &Transaction) -> StoreResult<()> {
    erase_from_tournaments(id, transaction).await?;
    let anonymous = game_player::ActiveModel {
        user_id: Set(None),
        bot_id: Set(None),
        bot_version: Set(None),
        bot_title: Set(None),
        failure: Set(None),
        ..Default::default()
    };
    let seats = game_player::Entity::update_many().set(anonymous);
    seats.filter(game_player::Column::UserId.eq(id.0)).exec(transaction).await?;
    let unpaid = game::ActiveModel { payer_id: Set(None), ..Default::default() };
    let caused = game::Entity::update_many().filter(game::Column::PayerId.eq(id.0));
    caused.set(unpaid).exec(transaction).await?;
    user::Entity::delete_by_id(id.0).exec(transaction).await?;
    Ok(())
}
