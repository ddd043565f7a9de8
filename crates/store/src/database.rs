//! Where the data is, and how to connect to it.

use std::{path::PathBuf, str::FromStr, time::Duration};

use anyhow::{Context, bail};
use sea_orm::{
    ConnectOptions, DatabaseConnection, DbErr,
    sqlx::{
        postgres::PgConnectOptions,
        sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
    },
};

/// PostgreSQL's advisory locks are named by numbers.
pub(super) const WRITE_LOCK: i64 = 0x6b6f_6201;
pub(super) const SERVER_LOCK: i64 = 0x6b6f_6202;
pub(super) const LOBBY_LOCK: i64 = 0x6b6f_6203;
pub(super) const LEAD_LOCK: i64 = 0x6b6f_6204;
pub(super) const MIGRATION_LOCK: i64 = 0x6b6f_6205;
/// The first half of the name of each node's lock.
pub(super) const NODE_LOCKS: i32 = 0x6b6f_6206;
/// For another process to finish its write.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);
/// For a connection. It is how long a request takes to fail while PostgreSQL is down.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// It has no `Debug` or `Display`, since a URL may hold a password.
#[derive(Clone)]
pub enum Database {
    Sqlite(PathBuf),
    Postgres(String),
}

impl Database {
    pub fn from_url(url: &str) -> anyhow::Result<Self> {
        match url.split_once(':').unwrap_or_default().0 {
            "sqlite" => {
                Ok(Self::Sqlite(SqliteConnectOptions::from_str(url)?.get_filename().into()))
            }
            "postgres" | "postgresql" => {
                PgConnectOptions::from_str(url)
                    .context("the database's address is not a valid URL")?;
                Ok(Self::Postgres(url.to_owned()))
            }
            _ => bail!("a database must be a sqlite:// or postgres:// URL"),
        }
    }

    /// Fit to print.
    pub fn name(&self) -> String {
        match self {
            Self::Sqlite(path) => path.display().to_string(),
            Self::Postgres(_) => "the PostgreSQL database".to_owned(),
        }
    }

    pub(super) async fn connect(&self, connections: u32) -> anyhow::Result<DatabaseConnection> {
        let connection = sea_orm::Database::connect(self.options(connections)).await;
        connection.map_err(plainly).context("cannot open the database")
    }

    pub(super) fn options(&self, connections: u32) -> ConnectOptions {
        let mut options = match self.clone() {
            Self::Sqlite(path) => {
                // The path stays out of the URL, where `?` and `%` would mean something.
                let mut options = ConnectOptions::new("sqlite://kob.sqlite");
                options.test_before_acquire(false).map_sqlx_sqlite_opts(move |sqlite| {
                    let file =
                        sqlite.filename(&path).create_if_missing(true).busy_timeout(BUSY_TIMEOUT);
                    file.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full)
                });
                options
            }
            // The pool tests a connection before each use, so a restart of PostgreSQL needs none of ours.
            Self::Postgres(url) => {
                ConnectOptions::new(url).acquire_timeout(CONNECT_TIMEOUT).to_owned()
            }
        };
        options.max_connections(connections).sqlx_logging(false).record_stmt_in_spans(false);
        options
    }
}

/// SeaORM repeats its cause at each level of the chain. This gives it once.
pub(super) fn plainly(error: DbErr) -> anyhow::Error {
    match crate::error::driver_error(&error) {
        Some(sea_orm::sqlx::Error::Database(cause)) => anyhow::anyhow!("{}", cause.message()),
        _ if matches!(error, DbErr::ConnectionAcquire(_)) => anyhow::anyhow!("it does not answer"),
        Some(sea_orm::sqlx::Error::PoolTimedOut) => anyhow::anyhow!("it does not answer"),
        Some(cause) => anyhow::anyhow!("{cause}"),
        None => anyhow::anyhow!("{error}"),
    }
}
