//! An index counts one user's or one bot's games fast enough, even among a million. So this drops
//! their totals, and the two columns that only those needed. A house bot plays a large share of all
//! games, and keeps its totals.

use sea_orm_migration::{prelude::*, sea_orm::DbBackend};

#[derive(DeriveMigrationName)]
pub struct Migration;

const DROP_UNUSED: &str = "
    DELETE FROM totals WHERE name LIKE 'user %' OR name LIKE 'bot %';
    ALTER TABLE game_players DROP COLUMN repeats_user;
    ALTER TABLE game_players DROP COLUMN repeats_bot";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let add = change_house_totals("NEW", 1);
        let remove = change_house_totals("OLD", -1);
        let update = format!("{remove} {add}");
        replace_trigger(manager, "game_players_totals_on_insert", "INSERT", &add).await?;
        replace_trigger(manager, "game_players_totals_on_delete", "DELETE", &remove).await?;
        replace_trigger(manager, "game_players_totals_on_update", "UPDATE OF result", &update)
            .await?;
        // Last, since SQLite will not drop a column that a trigger names.
        manager.get_connection().execute_unprepared(DROP_UNUSED).await?;
        Ok(())
    }
}

/// The statements that add `change` to each total in which a seat counts. `row` is `NEW` or `OLD`.
fn change_house_totals(row: &str, change: i32) -> String {
    let statement = |verb: &str, result_test: &str| {
        format!(
            "INSERT INTO totals SELECT {row}.house || ' {verb}:' || {row}.kind, 0, {change}
             WHERE {row}.house IS NOT NULL AND {row}.result {result_test}
             ON CONFLICT (name, slot) DO UPDATE SET amount = totals.amount + excluded.amount;"
        )
    };
    format!("{} {}", statement("played", "IS NOT NULL"), statement("lost", "= -1"))
}

async fn replace_trigger(
    manager: &SchemaManager<'_>,
    name: &str,
    event: &str,
    body: &str,
) -> Result<(), DbErr> {
    let create = format!("CREATE TRIGGER {name} AFTER {event} ON game_players FOR EACH ROW");
    let sql = match manager.get_database_backend() {
        DbBackend::Postgres => format!(
            "DROP TRIGGER {name} ON game_players;
             CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql
             AS $$ BEGIN {body} RETURN NULL; END $$;
             {create} EXECUTE FUNCTION {name}()"
        ),
        _ => format!("DROP TRIGGER {name}; {create} BEGIN {body} END"),
    };
    manager.get_connection().execute_unprepared(&sql).await?;
    Ok(())
}
