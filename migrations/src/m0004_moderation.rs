//! Admins, bans, paused bots, and personal tokens.

use sea_orm_migration::{prelude::*, schema::*};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        for (table, flag) in [("users", "is_admin"), ("users", "is_banned"), ("bots", "is_paused")]
        {
            let column = boolean(flag).default(false).take();
            manager.alter_table(Table::alter().table(table).add_column(column).take()).await?;
        }
        manager.create_table(personal_tokens()).await?;
        let mut index = Index::create();
        index.name("personal_tokens_by_user_id").table("personal_tokens").col("user_id").col("id");
        manager.create_index(index).await
    }
}

fn personal_tokens() -> TableCreateStatement {
    let mut user = ForeignKey::create();
    user.from_col("user_id").to("users", "id").on_delete(ForeignKeyAction::Cascade);
    Table::create()
        .table("personal_tokens")
        .col(big_pk_auto("id"))
        .col(big_integer("user_id"))
        .col(text("name"))
        .col(text_uniq("hash"))
        .col(timestamp_with_time_zone("created_at"))
        .foreign_key(&mut user)
        .take()
}
