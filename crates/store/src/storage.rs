//! How much of the disk counts against each user.
//!
//! Adding up a user's rows would slow each save as their history grew. So a bot, a tournament and a
//! user each keep a count, which the operations that add and delete rows change. The figures are
//! round ones, close to what the rows and their indexes take.

use kob_protocol::{BotId, ModuleRef, SpaceUsed, UserId, UserStorage};
use sea_orm::{ExprTrait, FromQueryResult, Statement, entity::prelude::*};

use crate::{
    Store, StoreError, StoreResult, Transaction,
    bots::IS_IN_NO_VERSION,
    entities::{bot, user},
};

const KIB: u64 = 1024;
pub const GAME_KIB: u64 = 1;
/// For a version, a pin, a tournament or an entrant's code, besides its text.
pub const ROW_KIB: i64 = 4;

/// A module counts with each version that is made of it. While there is none, as when only a submission
/// still has it, it counts for whoever uploaded it.
fn usage_query() -> String {
    format!(
        "
    SELECT id, username, games_caused,
        (SELECT CAST(coalesce(sum(stored_kib), 0) AS bigint)
         FROM bots WHERE owner_id = users.id)
        + (SELECT CAST(coalesce(sum(kib), 0) AS bigint)
         FROM modules WHERE uploader_id = users.id AND {IS_IN_NO_VERSION}) AS bots_kib,
        (SELECT CAST(coalesce(sum(stored_kib), 0) AS bigint)
         FROM tournaments WHERE organiser_id = users.id) AS tournaments_kib,
        (SELECT CAST(coalesce(sum(length(png)), 0) AS bigint)
         FROM avatars WHERE user_id = users.id) AS avatar_bytes
    FROM users"
    )
}

#[derive(FromQueryResult)]
struct UsageRow {
    id: i64,
    username: String,
    games_caused: i64,
    bots_kib: i64,
    tournaments_kib: i64,
    avatar_bytes: i64,
}

impl Store {
    pub async fn space_used_by(&self, user: UserId) -> StoreResult<SpaceUsed> {
        let found = self.usage(&format!("{} WHERE id = $1", usage_query()), user.0).await?;
        Ok(found.first().ok_or(StoreError::NotFound)?.used)
    }

    pub async fn users_using_most_space(&self, count: u32) -> StoreResult<Vec<UserStorage>> {
        let total = format!(
            "games_caused * {GAME_KIB} + bots_kib + tournaments_kib + avatar_bytes / {KIB}"
        );
        let usage = usage_query();
        let most = format!(
            "SELECT * FROM ({usage}) AS used WHERE {total} > 0 ORDER BY {total} DESC, id LIMIT $1"
        );
        self.usage(&most, count.into()).await
    }

    async fn usage(&self, sql: &str, value: i64) -> StoreResult<Vec<UserStorage>> {
        let query = Statement::from_sql_and_values(
            self.readers.get_database_backend(),
            sql,
            [value.into()],
        );
        let rows = UsageRow::find_by_statement(query).all(&self.readers).await?;
        Ok(rows.into_iter().map(UserStorage::from).collect())
    }
}

impl From<UsageRow> for UserStorage {
    fn from(row: UsageRow) -> Self {
        let count = |stored: i64| u64::try_from(stored).unwrap_or_default();
        let used = SpaceUsed {
            bots: count(row.bots_kib) * KIB,
            games: count(row.games_caused) * GAME_KIB * KIB,
            tournaments: count(row.tournaments_kib) * KIB,
            avatar: count(row.avatar_bytes),
        };
        Self { id: UserId(row.id), username: row.username, used }
    }
}

/// What a row with this much text counts for.
pub fn kib_of(text_bytes: usize) -> i64 {
    ROW_KIB + (text_bytes as u64 / KIB) as i64
}

pub fn kib_of_code(code: &str) -> i64 {
    kib_of(code.parse::<ModuleRef>().map_or(code.len(), |module| module.bytes))
}

/// `kib` is negative for what is deleted.
pub async fn count_against_bot(
    bot: BotId,
    kib: i64,
    transaction: &Transaction,
) -> Result<(), DbErr> {
    let column = bot::Column::StoredKib;
    let change = bot::Entity::update_many().col_expr(column, Expr::col(column).add(kib));
    change.filter(bot::Column::Id.eq(bot.0)).exec(transaction).await?;
    Ok(())
}

/// `games` is negative for those that are deleted.
pub async fn count_games_against(
    payer: UserId,
    games: i64,
    transaction: &Transaction,
) -> Result<(), DbErr> {
    let column = user::Column::GamesCaused;
    let change = user::Entity::update_many().col_expr(column, Expr::col(column).add(games));
    change.filter(user::Column::Id.eq(payer.0)).exec(transaction).await?;
    Ok(())
}
