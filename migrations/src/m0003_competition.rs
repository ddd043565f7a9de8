//! The ladder and tournaments, and also users' avatars and languages.

use sea_orm_migration::{prelude::*, schema::*};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let kind = || text("kind").default("live").take();
        let columns =
            [("users", text_null("language")), ("games", kind()), ("game_players", kind())];
        for (table, column) in columns {
            manager.alter_table(Table::alter().table(table).add_column(column).take()).await?;
        }
        let ladder = [ladder(), ladder_fixtures(), ladder_records()];
        let tournaments = [tournaments(), entrants(), tournament_games()];
        for table in [avatars()].into_iter().chain(ladder).chain(tournaments) {
            manager.create_table(table).await?;
        }
        let indexes = [
            ("games", ["kind", "id"]),
            ("ladder", ["rating", "id"]),
            ("ladder", ["state", "id"]),
            ("ladder", ["owner_id", "id"]),
            ("ladder_records", ["opponent_id", "entry_id"]),
            ("tournaments", ["phase", "deadline"]),
            ("tournaments", ["organiser_id", "id"]),
            ("entrants", ["tournament_id", "id"]),
            ("entrants", ["user_id", "tournament_id"]),
            ("tournament_games", ["second_id", "first_id"]),
        ];
        for (table, [first, second]) in indexes {
            let mut index = Index::create();
            index.name(format!("{table}_by_{first}")).table(table).col(first).col(second);
            manager.create_index(index).await?;
        }
        Ok(())
    }
}

/// Each of `references` is a column and the table that it refers to. Deletes cascade.
fn table<const N: usize>(
    name: &'static str,
    columns: [ColumnDef; N],
    references: &[(&'static str, &'static str)],
) -> TableCreateStatement {
    let mut table = Table::create();
    table.table(name);
    columns.into_iter().for_each(|column| _ = table.col(column));
    for &(column, to) in references {
        let mut key = ForeignKey::create();
        table.foreign_key(key.from_col(column).to(to, "id").on_delete(ForeignKeyAction::Cascade));
    }
    table
}

fn avatars() -> TableCreateStatement {
    let columns = [big_integer("user_id").primary_key().take(), blob("png")];
    table("avatars", columns, &[("user_id", "users")])
}

fn ladder() -> TableCreateStatement {
    let columns = [
        big_pk_auto("id"),
        big_integer_null("bot_id").unique_key().take(),
        big_integer_null("owner_id"),
        text_null("house").unique_key().take(),
        integer("version"),
        text("state"),
        double("rating"),
        double("deviation"),
        double("volatility"),
        integer("wins"),
        integer("draws"),
        integer("losses"),
        integer("version_games"),
        integer("recent_forfeits"),
        big_integer_null("paused_by"),
        double("cpu_seconds"),
    ];
    table("ladder", columns, &[("bot_id", "bots")])
}

fn ladder_fixtures() -> TableCreateStatement {
    let columns = [
        big_pk_auto("id"),
        big_integer("payer_id"),
        big_integer("a_id"),
        big_integer("b_id"),
        big_integer("seed"),
    ];
    table("ladder_fixtures", columns, &[("a_id", "ladder"), ("b_id", "ladder")])
}

fn ladder_records() -> TableCreateStatement {
    let columns = [
        big_integer("entry_id"),
        big_integer("opponent_id"),
        integer("wins"),
        integer("draws"),
        integer("losses"),
    ];
    table("ladder_records", columns, &[("entry_id", "ladder"), ("opponent_id", "ladder")])
        .primary_key(Index::create().col("entry_id").col("opponent_id"))
        .take()
}

fn tournaments() -> TableCreateStatement {
    let columns = [
        big_pk_auto("id"),
        big_integer("organiser_id"),
        text("name"),
        text("entry_key"),
        big_integer("deadline"),
        text("format"),
        integer("games_per_pairing"),
        boolean("collects_code"),
        big_integer("seed"),
        text("phase"),
        integer("games_left"),
        integer("removals"),
    ];
    table("tournaments", columns, &[("organiser_id", "users")])
}

/// The bot's title is copied and `bot_id` has no foreign key, because its results outlive it.
fn entrants() -> TableCreateStatement {
    let columns = [
        big_pk_auto("id"),
        big_integer("tournament_id"),
        big_integer_null("user_id"),
        text_null("house"),
        big_integer_null("bot_id"),
        text("title"),
        integer("version"),
        text_null("code"),
        double("game_seconds"),
        boolean("is_removed"),
    ];
    table("entrants", columns, &[("tournament_id", "tournaments"), ("user_id", "users")])
}

fn tournament_games() -> TableCreateStatement {
    let columns = [
        big_integer("first_id"),
        big_integer("second_id"),
        integer("number"),
        big_integer("game_id"),
        integer("result"),
    ];
    table("tournament_games", columns, &[("first_id", "entrants"), ("second_id", "entrants")])
        .primary_key(Index::create().col("first_id").col("second_id").col("number"))
        .take()
}
