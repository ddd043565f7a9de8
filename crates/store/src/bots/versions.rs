//! A bot's history.

use kob_protocol::{BotId, Listing, Version, VersionSummary};
use sea_orm::{ActiveValue::Set, QueryOrder, QuerySelect, QueryTrait, entity::prelude::*};

use crate::{
    PageNumber, Store, StoreError, StoreResult, Transaction,
    entities::{
        bot, bot_version, game, game_player,
        values::{from_json, timestamp},
    },
    storage::{count_against_bot, kib_of_code},
};

/// A long history is deleted in several transactions, so that it holds up no other write for long.
const VERSIONS_AT_ONCE: u64 = 100;

impl Store {
    pub async fn version(&self, bot: BotId, number: i32) -> StoreResult<Option<Version>> {
        let row = bot_version::Entity::find_by_id((bot.0, number)).one(&self.readers).await?;
        Ok(row.map(|row| Version {
            version: row.version,
            compile_error: from_json(row.compile_error.as_deref()),
            code: row.code,
            created_at: timestamp(row.created_at),
        }))
    }

    /// Newest first.
    pub async fn versions(
        &self,
        bot: BotId,
        page: PageNumber,
    ) -> StoreResult<Listing<VersionSummary>> {
        let newest_first = versions_of(bot).order_by_desc(bot_version::Column::Version);
        let (rows, total) = page.fetch(newest_first, &self.readers).await?;
        let summaries = rows.into_iter().map(|row| VersionSummary {
            version: row.version,
            compiles: row.compile_error.is_none(),
            lines: row.code.lines().count() as u32,
            created_at: timestamp(row.created_at),
        });
        Ok(page.with_items(summaries.collect(), total))
    }

    pub async fn last_version_that_compiles(&self, bot: BotId) -> StoreResult<Option<i32>> {
        Ok(that_compile(bot).into_tuple().one(&self.readers).await?)
    }

    /// The numbers of the versions that are kept, oldest first.
    pub async fn version_numbers(&self, bot: BotId) -> StoreResult<Vec<i32>> {
        let numbers = numbers_of(versions_of(bot)).order_by_asc(bot_version::Column::Version);
        Ok(numbers.into_tuple().all(&self.readers).await?)
    }

    /// Deletes the versions before `first_kept` that are not in use.
    pub async fn delete_versions(&self, bot: BotId, first_kept: i32) -> StoreResult<()> {
        loop {
            let transaction = self.begin().await?;
            let batch = delete_some_versions(bot, first_kept, &transaction).await?;
            transaction.commit().await?;
            if batch < VERSIONS_AT_ONCE {
                return self.delete_unused_modules().await;
            }
        }
    }
}

fn versions_of(bot: BotId) -> Select<bot_version::Entity> {
    bot_version::Entity::find().filter(bot_version::Column::BotId.eq(bot.0))
}

fn numbers_of(versions: Select<bot_version::Entity>) -> Select<bot_version::Entity> {
    versions.select_only().column(bot_version::Column::Version)
}

/// Their numbers, newest first.
fn that_compile(bot: BotId) -> Select<bot_version::Entity> {
    numbers_of(versions_of(bot))
        .filter(bot_version::Column::CompileError.is_null())
        .order_by_desc(bot_version::Column::Version)
}

async fn delete_some_versions(
    id: BotId,
    first_kept: i32,
    transaction: &Transaction,
) -> StoreResult<u64> {
    use bot_version::Column::{BotId, Version};
    let row = bot::Entity::find_by_id(id.0).one(transaction).await?.ok_or(StoreError::NotFound)?;
    let unused = Version.is_not_in(versions_in_use(&row, transaction).await?);
    let old = versions_of(id).filter(Version.lt(first_kept)).filter(unused);
    let old = old.order_by_asc(Version).limit(VERSIONS_AT_ONCE).all(transaction).await?;
    let Some(last) = old.last() else { return Ok(0) };

    let these = Version.is_in(old.iter().map(|version| version.version));
    bot_version::Entity::delete_many()
        .filter(BotId.eq(id.0))
        .filter(these)
        .exec(transaction)
        .await?;
    let oldest_version = Set(row.oldest_version.max(last.version + 1));
    bot::ActiveModel { id: Set(id.0), oldest_version, ..Default::default() }
        .update(transaction)
        .await?;
    let freed: i64 = old.iter().map(|version| kib_of_code(&version.code)).sum();
    count_against_bot(id, -freed, transaction).await?;
    Ok(old.len() as u64)
}

/// The latest, the one on the ladder, the one that a tournament would copy, and any in a live game,
/// which would need its code again after a restart.
async fn versions_in_use(row: &bot::Model, transaction: &Transaction) -> StoreResult<Vec<i32>> {
    let last_that_compiles: Option<i32> =
        that_compile(BotId(row.id)).into_tuple().one(transaction).await?;
    let live_games = game::Entity::find().filter(game::Column::Reason.is_null());
    let live_games = live_games.select_only().column(game::Column::Id).into_query();
    let playing: Vec<Option<i32>> = game_player::Entity::find()
        .filter(game_player::Column::GameId.in_subquery(live_games))
        .filter(game_player::Column::BotId.eq(row.id))
        .select_only()
        .column(game_player::Column::BotVersion)
        .into_tuple()
        .all(transaction)
        .await?;
    let fixed = [Some(row.version), row.ladder_version, row.suspended_version, last_that_compiles];
    Ok(fixed.into_iter().chain(playing).flatten().collect())
}
