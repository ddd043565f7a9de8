//! The database. Nothing else speaks SQL.

mod accounts;
mod backup;
mod bots;
mod claims;
mod copy;
mod database;
mod entities;
mod erasure;
mod error;
mod game_lists;
mod game_rows;
mod games;
mod ladder;
mod ladder_games;
mod lobby;
mod moderation;
mod paging;
mod personal_tokens;
mod pins;
mod preferences;
mod profiles;
mod ranked_order;
mod rankings;
mod results;
mod schema;
#[cfg(test)]
mod scratch;
mod search;
mod settings;
mod sharing;
mod totals;
mod tournaments;
mod versions;

use std::{fs::File, os::unix::fs::OpenOptionsExt, sync::Arc};

use anyhow::{Context, ensure};
use kob_migrations::Migrator;
use kob_protocol::Timestamp;
use sea_orm::{
    ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbBackend, DbErr,
    SqliteTransactionMode, TransactionOptions, TransactionTrait,
};
use sea_orm_migration::MigratorTrait;
use serde::{Serialize, de::DeserializeOwned};
use time::{OffsetDateTime, format_description::well_known::Rfc3339};
use tokio::sync::Notify;

pub use self::{
    accounts::Account,
    backup::{Restored, back_up, copy_site, restore},
    bots::BotDraft,
    claims::{Claim, NodeId},
    database::Database,
    error::{StoreError, StoreResult},
    game_rows::PlayedGame,
    ladder_games::{FixtureId, LadderFixture, Unsettled},
    lobby::LobbyRows,
    paging::PageNumber,
    pins::NewPin,
    rankings::Window,
    tournaments::{Bout, NewTournament, StoredTournament},
};
use self::{
    database::{MIGRATION_LOCK, WRITE_LOCK, plainly},
    schema::Schema,
};

const READERS: u32 = 4;

/// SQLite allows one writer, so writes queue for one connection rather than fight over its lock.
/// PostgreSQL is used in the same way, so that a transaction is right on both or on neither.
#[derive(Clone)]
pub struct Store {
    writer: DatabaseConnection,
    readers: DatabaseConnection,
    schedule_changes: Arc<Notify>,
}

impl Store {
    /// Makes or migrates the database. The caller holds its [`Claim`].
    pub async fn open(database: &Database) -> anyhow::Result<Self> {
        if let Database::Sqlite(path) = database {
            // It will hold password hashes and the signing secret. SQLite's log takes the same mode.
            _ = File::options().write(true).create_new(true).mode(0o600).open(path);
        }
        let writer = database.connect(1).await?;
        // A cluster's processes may all start at once. The lock goes with its connection.
        let turn = match database {
            Database::Postgres(_) => Some(database.connect(1).await?),
            Database::Sqlite(_) => None,
        };
        if let Some(turn) = &turn {
            turn.execute_unprepared(&format!("SELECT pg_advisory_lock({MIGRATION_LOCK})")).await?;
        }
        Schema::of(&writer).await?;
        let migrated = Migrator::up(&writer, None).await.map_err(plainly);
        migrated.context("cannot migrate the database")?;
        if let Some(turn) = turn {
            turn.close().await?;
        }
        Ok(Self::new(writer, database.connect(READERS).await?))
    }

    /// For a command that may run beside a server, which could be of an older release.
    pub async fn visit(database: &Database) -> anyhow::Result<Self> {
        let (writer, schema) = connect_to_a_site(database).await?;
        ensure!(
            schema == Schema::Current,
            "the database is from an older release; use that release's kob, or start this one's server first"
        );
        Ok(Self::new(writer, database.connect(1).await?))
    }

    fn new(writer: DatabaseConnection, readers: DatabaseConnection) -> Self {
        Self { writer, readers, schedule_changes: Arc::default() }
    }

    /// Finishes when this process has changed which ladder or tournament games are to be played.
    /// Changes that come while nobody waits count as one. It is for one listener.
    pub async fn schedule_changed(&self) {
        self.schedule_changes.notified().await;
    }

    /// Passes on the news that another process has changed the schedule.
    pub fn note_schedule_change(&self) {
        self.schedule_changes.notify_one();
    }

    /// Commits a transaction that changes the schedule, and wakes the scheduler.
    async fn commit_schedule_change(&self, transaction: DatabaseTransaction) -> StoreResult<()> {
        transaction.commit().await?;
        self.note_schedule_change();
        Ok(())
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
    async fn begin(&self) -> Result<DatabaseTransaction, DbErr> {
        let sqlite_transaction_mode = Some(SqliteTransactionMode::Immediate);
        let options = TransactionOptions { sqlite_transaction_mode, ..Default::default() };
        let transaction = self.writer.begin_with_options(options).await?;
        if transaction.get_database_backend() == DbBackend::Postgres {
            take_lock(WRITE_LOCK, &transaction).await?;
        }
        Ok(transaction)
    }

    /// A SQLite database is then whole in its one file.
    async fn close(self) -> Result<(), DbErr> {
        self.readers.close().await?;
        self.writer.close().await
    }
}

/// Until the transaction ends. PostgreSQL ends it for a process that has stalled, or one machine's
/// failure would stop every other's writes.
async fn take_lock(lock: i64, transaction: &DatabaseTransaction) -> Result<(), DbErr> {
    let take = format!(
        "SET LOCAL idle_in_transaction_session_timeout = '10s'; SELECT pg_advisory_xact_lock({lock})"
    );
    transaction.execute_unprepared(&take).await.map(drop)
}

/// A slip in `--data` must not make a new site.
async fn connect_to_a_site(database: &Database) -> anyhow::Result<(DatabaseConnection, Schema)> {
    if let Database::Sqlite(path) = database {
        let found = path.try_exists().with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(found, "there is no database at {}; name its folder with --data", path.display());
    }
    let connection = database.connect(1).await?;
    let schema = Schema::of(&connection).await?;
    ensure!(schema != Schema::Blank, "the database holds no King of Bots site");
    Ok((connection, schema))
}

fn now() -> OffsetDateTime {
    OffsetDateTime::now_utc().truncate_to_millisecond()
}

fn timestamp(moment: OffsetDateTime) -> Timestamp {
    Timestamp(moment.format(&Rfc3339).unwrap_or_default())
}

/// An enum as its name in the API, which is also how it is stored.
fn to_name(value: impl Serialize) -> Option<String> {
    Some(serde_json::to_value(value).ok()?.as_str()?.to_owned())
}

fn name_of(value: impl Serialize) -> String {
    to_name(value).unwrap_or_default()
}

fn from_name<T: DeserializeOwned>(name: Option<&str>) -> Option<T> {
    serde_json::from_value(name?.into()).ok()
}

fn to_json(value: Option<&impl Serialize>) -> Option<String> {
    serde_json::to_string(value?).ok()
}

fn from_json<T: DeserializeOwned>(json: Option<&str>) -> Option<T> {
    serde_json::from_str(json?).ok()
}
