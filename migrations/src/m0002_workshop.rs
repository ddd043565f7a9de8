//! Sharing a bot, choosing its version for the ladder, and pinning positions to test it on.

use sea_orm_migration::{prelude::*, schema::*};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        for column in [boolean("shared").default(false).take(), integer_null("ladder_version")] {
            manager.alter_table(Table::alter().table("bots").add_column(column).take()).await?;
        }
        manager.create_table(pins()).await?;
        let mut index = Index::create();
        index.name("pins_by_bot_id").table("pins").col("bot_id").col("id");
        manager.create_index(index).await
    }
}

fn pins() -> TableCreateStatement {
    let mut bot = ForeignKey::create();
    bot.from_col("bot_id").to("bots", "id").on_delete(ForeignKeyAction::Cascade);
    Table::create()
        .table("pins")
        .col(big_pk_auto("id"))
        .col(big_integer("bot_id"))
        .col(text("name"))
        .col(text("position"))
        .col(big_integer("seed"))
        .col(text_null("memory"))
        .col(text("accepted"))
        .foreign_key(&mut bot)
        .take()
}
