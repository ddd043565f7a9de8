//! Copies a whole site from one database to another of either kind.

use futures::TryStreamExt;
use sea_orm::{
    DatabaseTransaction, DbBackend, IntoActiveModel, PrimaryKeyTrait, Statement, TransactionTrait,
    entity::prelude::*,
};

use super::pool::snapshot_options;
use crate::entities::*;

/// Far inside both databases' limits on the values of one statement.
const ROWS_AT_ONCE: usize = 500;

/// Makes one list of entities into `table_names` and `copy_tables`.
macro_rules! tables {
    ($($table:ident),*) => {
        fn table_names() -> Vec<&'static str> {
            vec![$($table::Entity.table_name()),*]
        }

        async fn copy_tables(from: &DatabaseTransaction, to: &DatabaseTransaction) -> Result<(), DbErr> {
            $(copy_table::<$table::ActiveModel>(from, to).await?;)*
            Ok(())
        }
    };
}

// Each table comes after those that it refers to.
tables!(
    setting,
    user,
    class,
    class_member,
    assignment,
    mark,
    submission,
    series,
    series_game,
    comment,
    avatar,
    session,
    personal_token,
    module,
    bot,
    bot_version,
    pin,
    lesson_progress,
    game,
    game_player,
    ladder,
    ladder_fixture,
    ladder_record,
    tournament,
    co_organiser,
    entrant,
    tournament_match,
    tournament_game,
    total
);

/// Replaces all that `target` holds with what `source` does at one moment, in one transaction.
pub(super) async fn replace_all(
    target: &DatabaseConnection,
    source: &DatabaseConnection,
) -> Result<(), DbErr> {
    let snapshot =
        source.begin_with_options(snapshot_options(source.get_database_backend())).await?;
    let transaction = target.begin().await?;
    switch_triggers("DISABLE", &transaction).await?;
    for table in table_names().into_iter().rev() {
        transaction.execute_unprepared(&format!("DELETE FROM {table}")).await?;
    }
    // Who was waiting and playing is no part of a site, and would be wrong for the new one.
    lobby_entry::Entity::delete_many().exec(&transaction).await?;
    copy_tables(&snapshot, &transaction).await?;
    switch_triggers("ENABLE", &transaction).await?;
    transaction.commit().await
}

/// PostgreSQL takes quadratic time to update one total many times in one transaction. So its
/// triggers are off during a copy, and the totals are copied like any other table.
async fn switch_triggers(action: &str, transaction: &DatabaseTransaction) -> Result<(), DbErr> {
    if transaction.get_database_backend() == DbBackend::Postgres {
        for table in table_names() {
            transaction
                .execute_unprepared(&format!("ALTER TABLE {table} {action} TRIGGER USER"))
                .await?;
        }
    }
    Ok(())
}

async fn copy_table<A>(from: &DatabaseTransaction, to: &DatabaseTransaction) -> Result<(), DbErr>
where
    A: ActiveModelTrait,
    <A::Entity as EntityTrait>::Model: IntoActiveModel<A> + Sync,
{
    // Only `totals` has rows by now: SQLite's triggers stay on, and added them as tables were copied.
    A::Entity::delete_many().exec(to).await?;
    let has_large_rows = A::Entity::default().table_name() == module::Entity.table_name();
    let at_once = if has_large_rows { 1 } else { ROWS_AT_ONCE };
    let mut batches = A::Entity::find().stream(from).await?.try_chunks(at_once);
    while let Some(rows) = batches.try_next().await.map_err(|error| error.1)? {
        let rows = rows.into_iter().map(|row| row.into_active_model().reset_all());
        A::Entity::insert_many(rows).exec_without_returning(to).await?;
    }
    drop(batches);
    if <A::Entity as EntityTrait>::PrimaryKey::auto_increment() {
        copy_last_id(A::Entity::default().table_name(), from, to).await?;
    }
    Ok(())
}

/// Copies the last id that the table gave out. It may be that of a deleted row, and must never be
/// given again.
async fn copy_last_id(
    table: &str,
    from: &DatabaseTransaction,
    to: &DatabaseTransaction,
) -> Result<(), DbErr> {
    let sequence = format!("pg_get_serial_sequence('{table}', 'id')");
    let read = match from.get_database_backend() {
        DbBackend::Postgres => format!("SELECT pg_sequence_last_value({sequence}::regclass)"),
        _ => format!("SELECT seq FROM sqlite_sequence WHERE name = '{table}'"),
    };
    let row = from.query_one_raw(Statement::from_string(from.get_database_backend(), read)).await?;
    let Some(row) = row else { return Ok(()) };
    let last: Option<i64> = row.try_get_by_index(0)?;
    let Some(last) = last.filter(|&last| last > 0) else { return Ok(()) };
    let write = match to.get_database_backend() {
        DbBackend::Postgres => format!("SELECT setval({sequence}, {last})"),
        _ => format!(
            "DELETE FROM sqlite_sequence WHERE name = '{table}';
             INSERT INTO sqlite_sequence VALUES ('{table}', {last})"
        ),
    };
    to.execute_unprepared(&write).await?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Database;

    #[tokio::test]
    async fn no_table_is_left_out() {
        let folder = tempfile::tempdir().unwrap();
        let site = Database::Sqlite(folder.path().join("kob.sqlite"));
        let site = site.connect_and_migrate().await.unwrap();
        let ours = "SELECT name FROM sqlite_schema WHERE type = 'table'
                    AND name NOT LIKE 'nickname_index%' -- Its triggers fill it from the users.
                    AND name NOT IN ('lobby_entries', 'seaql_migrations', 'sqlite_sequence') ORDER BY name";
        let rows = site.query_all_raw(Statement::from_string(DbBackend::Sqlite, ours));
        let rows = rows.await.unwrap();
        let in_schema: Vec<String> =
            rows.iter().map(|row| row.try_get_by_index(0).unwrap()).collect();
        let mut copied = table_names();
        copied.sort_unstable();
        assert_eq!(in_schema, copied);
    }
}
