//! Putting bots on the ladder, and taking them off.

use kob_protocol::{Bot, BotId, House, LADDER_BOTS_PER_USER, Opponent, Results};
use kob_ranking::ladder::BotRating;
use sea_orm::{ActiveValue::Set, entity::prelude::*};

use super::{ladder_row_of, planning::cancel_planned_games_of, rating_columns};
use crate::{
    Store, StoreError, StoreResult, Transaction,
    entities::{bot, bot_version, ladder},
    error::require,
};

impl Store {
    /// Puts on the ladder each house bot that is not there yet.
    pub async fn add_house_bots_to_ladder(&self) -> StoreResult<()> {
        let transaction = self.begin().await?;
        for house in House::ALL {
            if ladder_row_of(Opponent::House(house)).one(&transaction).await?.is_none() {
                let row = ladder::ActiveModel {
                    house: Set(Some(house.into())),
                    version: Set(1),
                    cpu_seconds: Set(0.0),
                    ..rating_columns(BotRating::of_house(house), Results::default())
                };
                row.insert(&transaction).await?;
            }
        }
        Ok(transaction.commit().await?)
    }

    /// Enters `bot.version`, in place of any other version of that bot.
    pub async fn enter_ladder(&self, bot: &Bot) -> StoreResult<()> {
        let transaction = self.begin().await?;
        put_on_ladder(bot.id, bot.version, &transaction).await?;
        self.commit_schedule_change(transaction).await
    }

    pub async fn leave_ladder(&self, bot: BotId) -> StoreResult<()> {
        let transaction = self.begin().await?;
        take_off_ladder(bot, &transaction).await?;
        self.commit_schedule_change(transaction).await
    }
}

pub async fn put_on_ladder(id: BotId, version: i32, transaction: &Transaction) -> StoreResult<()> {
    // Either may just have been deleted.
    let bot = bot::Entity::find_by_id(id.0).one(transaction).await?.ok_or(StoreError::NotFound)?;
    let has_version = bot_version::Entity::find_by_id((id.0, version)).exists(transaction).await?;
    require(has_version, StoreError::NotFound)?;
    check_may_enter(&bot, transaction).await?;
    set_ladder_version(id, Some(version), transaction).await?;
    match ladder_row_of(Opponent::Bot(id)).one(transaction).await? {
        None => enter_for_the_first_time(&bot, version, transaction).await,
        Some(old) => enter_again(old, version, transaction).await,
    }
}

async fn check_may_enter(bot: &bot::Model, transaction: &Transaction) -> StoreResult<()> {
    require(!bot.is_paused, StoreError::BotPaused)?;
    let others = bot::Entity::find()
        .filter(bot::Column::OwnerId.eq(bot.owner_id))
        .filter(bot::Column::Id.ne(bot.id))
        .filter(bot::Column::LadderVersion.is_not_null());
    require(others.count(transaction).await? < LADDER_BOTS_PER_USER, StoreError::LadderFull)
}

async fn enter_for_the_first_time(
    bot: &bot::Model,
    version: i32,
    transaction: &Transaction,
) -> StoreResult<()> {
    let row = ladder::ActiveModel {
        bot_id: Set(Some(bot.id)),
        owner_id: Set(Some(bot.owner_id)),
        version: Set(version),
        cpu_seconds: Set(0.0),
        ..rating_columns(BotRating::NEWCOMER, Results::default())
    };
    row.insert(transaction).await?;
    Ok(())
}

async fn enter_again(
    old: ladder::Model,
    version: i32,
    transaction: &Transaction,
) -> StoreResult<()> {
    let rating = if old.version == version {
        old.bot_rating().resumed()
    } else {
        cancel_planned_games_of(old.id, transaction).await?;
        old.bot_rating().for_a_new_version()
    };
    let row = ladder::ActiveModel {
        id: Set(old.id),
        version: Set(version),
        ..rating_columns(rating, old.results())
    };
    row.update(transaction).await?;
    Ok(())
}

pub async fn take_off_ladder(bot: BotId, transaction: &Transaction) -> StoreResult<()> {
    set_ladder_version(bot, None, transaction).await?;
    if let Some(old) = ladder_row_of(Opponent::Bot(bot)).one(transaction).await? {
        cancel_planned_games_of(old.id, transaction).await?;
        let rating = old.bot_rating().after_leaving();
        let row = ladder::ActiveModel { id: Set(old.id), ..rating_columns(rating, old.results()) };
        row.update(transaction).await?;
    }
    Ok(())
}

async fn set_ladder_version(
    bot: BotId,
    version: Option<i32>,
    transaction: &Transaction,
) -> StoreResult<()> {
    let change = bot::ActiveModel { ladder_version: Set(version), ..Default::default() };
    let this_one = bot::Entity::update_many().set(change).filter(bot::Column::Id.eq(bot.0));
    let updated = this_one.exec(transaction).await?;
    require(updated.rows_affected == 1, StoreError::NotFound)
}
