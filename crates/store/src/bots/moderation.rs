//! What admins change of bots. Undoing a pause or a ban puts back what it took away.

use kob_protocol::BotId;
use sea_orm::{ActiveValue::Set, entity::prelude::*};

use crate::{
    Store, StoreError, StoreResult, Transaction,
    entities::{bot, user},
    error::require,
    ladder::{put_on_ladder, take_off_ladder},
};

impl Store {
    pub async fn set_paused(&self, id: BotId, is_paused: bool) -> StoreResult<()> {
        let transaction = self.begin().await?;
        let change = bot::ActiveModel { is_paused: Set(is_paused), ..Default::default() };
        let this_one = bot::Entity::update_many().set(change).filter(bot::Column::Id.eq(id.0));
        let updated = this_one.exec(&transaction).await?;
        require(updated.rows_affected == 1, StoreError::NotFound)?;
        suspend_or_restore(id, &transaction).await?;
        self.commit_schedule_change(transaction).await
    }
}

/// Takes a bot off the ladder if it is paused or its owner is banned, and otherwise puts it back.
pub async fn suspend_or_restore(id: BotId, transaction: &Transaction) -> StoreResult<()> {
    let row = bot::Entity::find_by_id(id.0).one(transaction).await?.ok_or(StoreError::NotFound)?;
    let banned_owner =
        user::Entity::find_by_id(row.owner_id).filter(user::Column::IsBanned.eq(true));
    let is_suspended = row.is_paused || banned_owner.exists(transaction).await?;
    let version = row.ladder_version.or(row.suspended_version);
    let remembered = bot::ActiveModel {
        id: Set(id.0),
        suspended_version: Set(version.filter(|_| is_suspended)),
        ..Default::default()
    };
    remembered.update(transaction).await?;
    if is_suspended {
        return take_off_ladder(id, transaction).await;
    }
    let Some(version) = row.suspended_version else { return Ok(()) };
    match put_on_ladder(id, version, transaction).await {
        // Its owner has given its place to another bot, or deleted that version.
        Err(StoreError::LadderFull | StoreError::NotFound) => Ok(()),
        outcome => outcome,
    }
}
