//! Users, their bots, and games.

use sea_orm_migration::{prelude::*, schema::*};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        for table in [settings(), users(), bots(), bot_versions(), games(), game_players()] {
            manager.create_table(table).await?;
        }
        let indexes = [
            ("users", ["rating", "id"]),
            ("bots", ["owner_id", "id"]),
            ("games", ["reason", "id"]),
            ("game_players", ["user_id", "game_id"]),
            ("game_players", ["bot_id", "game_id"]),
            ("game_players", ["house", "game_id"]),
        ];
        for (table, [first, second]) in indexes {
            let mut index = Index::create();
            index.name(format!("{table}_by_{first}")).table(table).col(first).col(second);
            manager.create_index(index).await?;
        }
        Ok(())
    }
}

fn table(name: &'static str, columns: impl IntoIterator<Item = ColumnDef>) -> TableCreateStatement {
    let mut table = Table::create();
    table.table(name);
    columns.into_iter().for_each(|column| _ = table.col(column));
    table
}

fn reference(
    column: &'static str,
    to: &'static str,
    on_delete: ForeignKeyAction,
) -> ForeignKeyCreateStatement {
    ForeignKey::create().from_col(column).to(to, "id").on_delete(on_delete).take()
}

fn settings() -> TableCreateStatement {
    table("settings", [text("name").primary_key().take(), text("value")])
}

fn users() -> TableCreateStatement {
    let identity =
        [big_pk_auto("id"), text("username"), text_uniq("username_key"), text("nickname")];
    let sign_in =
        [text("password_hash"), integer("token_epoch"), timestamp_with_time_zone("created_at")];
    let glicko = ["rating", "deviation", "volatility"].map(double);
    let results = ["wins", "draws", "losses"].map(integer);
    table("users", identity.into_iter().chain(sign_in).chain(glicko).chain(results))
}

fn bots() -> TableCreateStatement {
    let columns = [
        big_pk_auto("id"),
        big_integer("owner_id"),
        text("title"),
        text("description"),
        integer("version"),
        timestamp_with_time_zone("created_at"),
        timestamp_with_time_zone("updated_at"),
    ];
    table("bots", columns)
        .foreign_key(&mut reference("owner_id", "users", ForeignKeyAction::Cascade))
        .take()
}

fn bot_versions() -> TableCreateStatement {
    let columns = [
        big_integer("bot_id"),
        integer("version"),
        text("code"),
        text_null("compile_error"),
        timestamp_with_time_zone("created_at"),
    ];
    table("bot_versions", columns)
        .primary_key(Index::create().col("bot_id").col("version"))
        .foreign_key(&mut reference("bot_id", "bots", ForeignKeyAction::Cascade))
        .take()
}

fn games() -> TableCreateStatement {
    let columns = [
        big_pk_auto("id"),
        text("map"),
        text("a_steps"),
        text("b_steps"),
        text_null("loser"),
        text_null("reason"),
        big_integer("seed"),
        big_integer("budget"),
        boolean("rated"),
        timestamp_with_time_zone("started_at"),
    ];
    table("games", columns)
}

/// The bot's title is copied and `bot_id` has no foreign key, because a game outlives its bots.
fn game_players() -> TableCreateStatement {
    let columns = [
        big_integer("game_id"),
        integer("seat"),
        big_integer_null("user_id"),
        big_integer_null("bot_id"),
        integer_null("bot_version"),
        text_null("bot_title"),
        text_null("house"),
        integer_null("rating_before"),
        integer_null("rating_after"),
        text_null("failure"),
    ];
    table("game_players", columns)
        .primary_key(Index::create().col("game_id").col("seat"))
        .foreign_key(&mut reference("game_id", "games", ForeignKeyAction::Cascade))
        .foreign_key(&mut reference("user_id", "users", ForeignKeyAction::SetNull))
        .take()
}
