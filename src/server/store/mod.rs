//! The database. Nothing else speaks SQL.

mod accounts;
mod bots;
mod entities;
mod game_rows;
mod games;
mod ladder;
mod ladder_games;
mod migrations;
mod paging;
mod pins;
mod preferences;
mod profiles;
mod rankings;
mod results;
mod search;
mod sharing;
mod tournaments;
mod versions;

use std::{path::PathBuf, time::Duration};

use anyhow::Context;
use sea_orm::{
    ActiveValue::Set,
    ConnectOptions, DatabaseConnection, DatabaseTransaction, DbErr, EntityTrait,
    SqliteTransactionMode, TransactionOptions, TransactionTrait,
    sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous},
};
use sea_orm_migration::MigratorTrait;
use serde::{Serialize, de::DeserializeOwned};
use time::{OffsetDateTime, format_description::well_known::Rfc3339};

pub use self::{
    accounts::Account,
    bots::BotDraft,
    game_rows::PlayedGame,
    ladder_games::{FixtureId, LadderFixture, Unsettled},
    paging::PageNumber,
    pins::NewPin,
    rankings::Window,
    tournaments::{Bout, Entrant, NewTournament, StoredTournament},
};
use super::{Reply, internal};
use crate::protocol::{ApiError, Timestamp};

const READERS: u32 = 4;

#[derive(Clone)]
pub enum Database {
    File(PathBuf),
    Url(String),
}

/// SQLite allows one writer, so writes queue for one connection rather than fight over its lock.
#[derive(Clone)]
pub struct Store {
    writer: DatabaseConnection,
    readers: DatabaseConnection,
}

impl Store {
    pub async fn open(database: &Database) -> anyhow::Result<Self> {
        let writer = connect(database, 1).await.context("cannot open the database")?;
        migrations::Migrator::up(&writer, None).await.context("cannot migrate the database")?;
        Ok(Self { writer, readers: connect(database, READERS).await? })
    }

    /// The secret that signs tokens. On the first run, `fresh` becomes it.
    pub async fn signing_secret(&self, fresh: &str) -> Reply<String> {
        use entities::setting;
        const NAME: &str = "signing_secret";
        let transaction = self.begin().await?;
        if let Some(stored) = setting::Entity::find_by_id(NAME).one(&transaction).await? {
            return Ok(stored.value);
        }
        let row = setting::ActiveModel { name: Set(NAME.to_owned()), value: Set(fresh.to_owned()) };
        setting::Entity::insert(row).exec(&transaction).await?;
        transaction.commit().await?;
        Ok(fresh.to_owned())
    }

    pub async fn ping(&self) -> Reply<()> {
        Ok(self.readers.ping().await?)
    }

    /// Takes the write lock at once, so that what the transaction reads cannot go stale.
    async fn begin(&self) -> Result<DatabaseTransaction, DbErr> {
        let sqlite_transaction_mode = Some(SqliteTransactionMode::Immediate);
        let options = TransactionOptions { sqlite_transaction_mode, ..Default::default() };
        self.writer.begin_with_options(options).await
    }
}

async fn connect(database: &Database, connections: u32) -> Result<DatabaseConnection, DbErr> {
    // A path does not go through the URL, where `?` and `%` in a folder's name would mean something.
    let (url, file) = match database.clone() {
        Database::File(path) => ("sqlite://kob.sqlite".to_owned(), Some(path)),
        Database::Url(url) => (url, None),
    };
    let mut options = ConnectOptions::new(url);
    options.max_connections(connections).sqlx_logging(false).test_before_acquire(false);
    options.map_sqlx_sqlite_opts(move |sqlite| {
        let sqlite = file.iter().fold(sqlite, |sqlite, file| sqlite.filename(file));
        let durable =
            sqlite.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
        durable.create_if_missing(true).busy_timeout(Duration::from_secs(10))
    });
    sea_orm::Database::connect(options).await
}

impl From<DbErr> for ApiError {
    fn from(cause: DbErr) -> Self {
        internal(cause)
    }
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
