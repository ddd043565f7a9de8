//! A search for part of a nickname would read every user, so this indexes their trigrams. It is for
//! SQLite only: PostgreSQL's equivalent is an extension, which a host may be unable to install.

use sea_orm_migration::{prelude::*, sea_orm::DbBackend};

#[derive(DeriveMigrationName)]
pub struct Migration;

const ADD: &str = "INSERT INTO nickname_index (rowid, nickname) VALUES (NEW.id, NEW.nickname);";
const REMOVE: &str = "DELETE FROM nickname_index WHERE rowid = OLD.id;";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    fn use_transaction(&self) -> Option<bool> {
        Some(true)
    }

    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        if manager.get_database_backend() != DbBackend::Sqlite {
            return Ok(());
        }
        let index = format!(
            "CREATE VIRTUAL TABLE nickname_index USING fts5 (nickname, tokenize = 'trigram');
             INSERT INTO nickname_index (rowid, nickname) SELECT id, nickname FROM users;
             CREATE TRIGGER users_index_on_insert AFTER INSERT ON users BEGIN {ADD} END;
             CREATE TRIGGER users_index_on_delete AFTER DELETE ON users BEGIN {REMOVE} END;
             CREATE TRIGGER users_index_on_update AFTER UPDATE OF nickname ON users
             BEGIN {REMOVE} {ADD} END"
        );
        manager.get_connection().execute_unprepared(&index).await.map(drop)
    }
}
