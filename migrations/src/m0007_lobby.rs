//! What the nodes of a cluster share about who is waiting and playing. None of it is worth a backup.

use sea_orm_migration::{prelude::*, schema::*};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let table = Table::create()
            .table("lobby_entries")
            .col(text("kind"))
            .col(text("key"))
            .col(text("value"))
            .col(big_integer("expires_at"))
            .primary_key(Index::create().col("kind").col("key"))
            .take();
        manager.create_table(table).await
    }
}
