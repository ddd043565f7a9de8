//! The connections that every operation uses, and their transactions.

use std::sync::Arc;

use sea_orm::{ConnectionTrait, DbBackend, DbErr};
use tokio::sync::Notify;

use crate::{
    Database, DatabaseLock, StoreResult,
    database::{
        locks::WRITE_LOCK,
        pool::{Pool, Transaction},
    },
};

const READERS: u32 = 4;

/// SQLite allows one writer, so writes queue for one connection rather than fight over its lock.
/// PostgreSQL is used in the same way, so that a transaction is right on both or on neither.
#[derive(Clone)]
pub struct Store {
    pub(crate) writer: Pool,
    pub(crate) readers: Pool,
    pub(crate) schedule_changes: Arc<Notify>,
}

impl Store {
    /// Creates or migrates the database. The store writes only while `lock` is sure to be held.
    pub async fn open(database: &Database, lock: &DatabaseLock) -> anyhow::Result<Self> {
        let store = Self::open_without_a_lock(database).await?;
        Ok(Self { writer: store.writer.requiring(lock.lease()), ..store })
    }

    pub(crate) async fn open_without_a_lock(database: &Database) -> anyhow::Result<Self> {
        database.connect_and_migrate().await?.close().await?;
        Self::connect(database).await
    }

    /// For a command that may run beside a server, which could be of an older release.
    pub async fn open_without_migrating(database: &Database) -> anyhow::Result<Self> {
        database.connect_to_current_site().await?.close().await?;
        Self::connect(database).await
    }

    async fn connect(database: &Database) -> anyhow::Result<Self> {
        Ok(Self {
            writer: database.pool(1, &[]).await?,
            readers: database.pool(READERS, &[]).await?,
            schedule_changes: Arc::default(),
        })
    }

    /// Empties SQLite's log into the database, so that a copy of that one file is whole.
    pub async fn checkpoint(&self) -> StoreResult<()> {
        if self.writer.get_database_backend() == DbBackend::Sqlite {
            self.writer.execute_unprepared("PRAGMA wal_checkpoint(TRUNCATE)").await?;
        }
        Ok(())
    }

    /// Takes the write lock at once, so that what the transaction reads cannot go stale.
    pub(crate) async fn begin(&self) -> Result<Transaction, DbErr> {
        self.begin_under(WRITE_LOCK).await
    }

    /// SQLite has one lock for all writes. On PostgreSQL, `lock` says which others must wait.
    pub(crate) async fn begin_under(&self, lock: i64) -> Result<Transaction, DbErr> {
        let transaction = self.writer.begin_writing().await?;
        if transaction.get_database_backend() == DbBackend::Postgres {
            transaction
                .execute_unprepared(&format!("SELECT pg_advisory_xact_lock({lock})"))
                .await?;
        }
        Ok(transaction)
    }
}
