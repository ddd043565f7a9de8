//! Bots that are WebAssembly modules, and bots that play from their owners' computers.

use sea_orm_migration::prelude::*;

#[derive(DeriveMigrationName)]
pub struct Migration;

const COLUMNS: &str = "
    ALTER TABLE bots ADD COLUMN kind text NOT NULL DEFAULT 'rhai';
    ALTER TABLE bots ADD COLUMN connection bigint NOT NULL DEFAULT 0;
    ALTER TABLE bots ADD COLUMN online_until bigint NOT NULL DEFAULT 0;
    ALTER TABLE game_players ADD COLUMN bot_kind text NOT NULL DEFAULT 'rhai';
    ALTER TABLE entrants ADD COLUMN kind text NOT NULL DEFAULT 'rhai';
    ALTER TABLE submissions ADD COLUMN kind text NOT NULL DEFAULT 'rhai';
    ALTER TABLE tournaments ADD COLUMN allows text NOT NULL DEFAULT 'budgeted';
    ALTER TABLE assignments ADD COLUMN allows text NOT NULL DEFAULT 'budgeted'";

/// The partial indexes find what refers to a module. Its name is short, and a whole program would
/// not fit in one of PostgreSQL's index entries.
const INDEXES: &str = "
    CREATE INDEX modules_by_uploader ON modules (uploader_id);
    CREATE INDEX bot_versions_by_module ON bot_versions (code) WHERE length(code) < 100;
    CREATE INDEX entrants_by_module ON entrants (code) WHERE length(code) < 100;
    CREATE INDEX submissions_by_module ON submissions (code) WHERE length(code) < 100;
    CREATE INDEX assignments_by_module ON assignments (hidden_code) WHERE length(hidden_code) < 100";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let is_postgres = manager.get_database_backend() == sea_orm::DbBackend::Postgres;
        let binary = if is_postgres { "bytea" } else { "blob" };
        // The module is last, so that SQLite need not read past it to get to the other columns.
        let modules = format!(
            "CREATE TABLE modules (
                name text NOT NULL PRIMARY KEY,
                uploader_id bigint REFERENCES users (id) ON DELETE SET NULL,
                kib bigint NOT NULL,
                kept_until bigint NOT NULL,
                bytes {binary} NOT NULL
            )"
        );
        for statements in [COLUMNS, &modules, INDEXES] {
            manager.get_connection().execute_unprepared(statements).await?;
        }
        Ok(())
    }
}
