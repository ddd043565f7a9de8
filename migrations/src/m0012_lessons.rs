//! Progress in the lessons, and saves that are safe to repeat.

use sea_orm_migration::{prelude::*, schema::*};

#[derive(DeriveMigrationName)]
pub struct Migration;

const BOTS: &str = "
    ALTER TABLE bots ADD COLUMN revision bigint NOT NULL DEFAULT 0;
    ALTER TABLE bots ADD COLUMN creation_key text;
    CREATE UNIQUE INDEX bots_by_creation_key ON bots (owner_id, creation_key)
        WHERE creation_key IS NOT NULL";

const WAITING: &str = "
    CREATE INDEX lessons_to_confirm ON lesson_progress (queued_at)
        WHERE code_to_confirm IS NOT NULL";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        manager.get_connection().execute_unprepared(BOTS).await?;
        manager.create_table(lesson_progress()).await?;
        manager.get_connection().execute_unprepared(WAITING).await?;
        Ok(())
    }
}

fn lesson_progress() -> TableCreateStatement {
    let mut user = ForeignKey::create();
    user.from_col("user_id").to("users", "id").on_delete(ForeignKeyAction::Cascade);
    Table::create()
        .table("lesson_progress")
        .col(big_integer("user_id"))
        .col(text("lesson"))
        .col(integer("attempts"))
        .col(timestamp_with_time_zone("attempted_at"))
        .col(timestamp_with_time_zone("queued_at"))
        .col(boolean("is_claimed"))
        .col(text_null("code_to_confirm"))
        .col(text_null("confirmed_code"))
        .primary_key(Index::create().col("user_id").col("lesson"))
        .foreign_key(&mut user)
        .take()
}
