//! The connections that every operation uses, and their transactions.

use std::{fs::File, os::unix::fs::OpenOptionsExt, sync::Arc};

use anyhow::ensure;
use sea_orm::{
    ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbBackend, DbErr,
    SqliteTransactionMode, TransactionOptions, TransactionTrait,
};
use tokio::sync::Notify;

use crate::{
    Database, StoreResult,
    database::{
        locks::{WRITE_LOCK, lock_for_transaction},
        schema::{Schema, migrate},
    },
};

const READERS: u32 = 4;

/// SQLite allows one writer, so writes queue for one connection rather than fight over its lock.
/// PostgreSQL is used in the same way, so that a transaction is right on both or on neither.
#[derive(Clone)]
pub struct Store {
    pub(crate) writer: DatabaseConnection,
    pub(crate) readers: DatabaseConnection,
    pub(crate) schedule_changes: Arc<Notify>,
}

impl Store {
    /// Creates or migrates the database. The caller holds its [`DatabaseLock`](crate::DatabaseLock).
    pub async fn open(database: &Database) -> anyhow::Result<Self> {
        if let Database::Sqlite(path) = database {
            // It will hold password hashes and the signing secret, so only its owner may read it.
            // SQLite's log takes the same mode. This fails harmlessly if the file exists.
            _ = File::options().write(true).create_new(true).mode(0o600).open(path);
        }
        let writer = database.connect(1).await?;
        migrate(database, &writer).await?;
        Ok(Self::new(writer, database.connect(READERS).await?))
    }

    /// For a command that may run beside a server, which could be of an older release.
    pub async fn open_without_migrating(database: &Database) -> anyhow::Result<Self> {
        let (writer, schema) = database.connect_to_existing_site().await?;
        ensure!(
            schema == Schema::Current,
            "the database is from an older release; use that release's kob, or start this one's server first"
        );
        Ok(Self::new(writer, database.connect(1).await?))
    }

    fn new(writer: DatabaseConnection, readers: DatabaseConnection) -> Self {
        Self { writer, readers, schedule_changes: Arc::default() }
    }

    pub async fn ping(&self) -> StoreResult<()> {
        Ok(self.readers.ping().await?)
    }

    /// Empties SQLite's log into the database, so that a copy of that one file is whole.
    pub async fn checkpoint(&self) -> StoreResult<()> {
        if self.writer.get_database_backend() == DbBackend::Sqlite {
            self.writer.execute_unprepared("PRAGMA wal_checkpoint(TRUNCATE)").await?;
        }
        Ok(())
    }

    /// Takes the write lock at once, so that what the transaction reads cannot go stale.
    pub(crate) async fn begin(&self) -> Result<DatabaseTransaction, DbErr> {
        self.begin_under(WRITE_LOCK).await
    }

    /// SQLite has one lock for all writes. On PostgreSQL, `lock` says which others must wait.
    pub(crate) async fn begin_under(&self, lock: i64) -> Result<DatabaseTransaction, DbErr> {
        let sqlite_transaction_mode = Some(SqliteTransactionMode::Immediate);
        let options = TransactionOptions { sqlite_transaction_mode, ..Default::default() };
        let transaction = self.writer.begin_with_options(options).await?;
        if transaction.get_database_backend() == DbBackend::Postgres {
            lock_for_transaction(lock, &transaction).await?;
        }
        Ok(transaction)
    }

    /// A SQLite database is then whole in its one file.
    pub(crate) async fn close(self) -> Result<(), DbErr> {
        self.readers.close().await?;
        self.writer.close().await
    }
}
