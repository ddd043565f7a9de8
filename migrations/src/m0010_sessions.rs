//! The server knows where each user is signed in, and a personal token has a scope.

use sea_orm_migration::{prelude::*, schema::*};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        // The tokens that exist keep their powers.
        let scope = text("scope").default("all").take();
        manager
            .alter_table(Table::alter().table("personal_tokens").add_column(scope).take())
            .await?;
        manager.create_table(sessions()).await
    }
}

fn sessions() -> TableCreateStatement {
    let mut user = ForeignKey::create();
    user.from_col("user_id").to("users", "id").on_delete(ForeignKeyAction::Cascade);
    Table::create()
        .table("sessions")
        .col(big_integer("user_id"))
        .col(big_integer("number"))
        .col(text("device"))
        .col(text("address"))
        .col(big_integer("used_at"))
        .col(big_integer("expires_at"))
        .col(boolean("is_ended"))
        .primary_key(Index::create().col("user_id").col("number"))
        .foreign_key(&mut user)
        .take()
}
