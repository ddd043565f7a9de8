//! Where the data is, and how to connect to it.

pub(crate) mod backup;
mod copy;
pub(crate) mod locks;
pub(crate) mod schema;
#[cfg(any(test, feature = "test-database"))]
pub mod test_database;

use std::{path::PathBuf, str::FromStr, time::Duration};

use anyhow::{Context, bail, ensure};
use sea_orm::{
    ConnectOptions, DatabaseConnection,
    sqlx::{
        postgres::PgConnectOptions,
        sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
    },
};

use self::schema::Schema;
use crate::error::readable_error;

/// How long SQLite waits for another process to finish its write.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

/// Tests shorten these.
#[derive(Clone, Copy)]
pub struct PostgresTimeouts {
    /// How long a request waits for a connection, and so takes to fail while PostgreSQL is down.
    pub connect: Duration,
    /// PostgreSQL ends the session of a cluster's process that has been quiet for this long.
    /// Without that, a machine that vanished would keep its locks for hours.
    pub lease: Duration,
}

impl PostgresTimeouts {
    pub const DEFAULT_CONNECT_MS: u32 = 5_000;
    pub const DEFAULT_LEASE_MS: u32 = 5_000;
}

impl Default for PostgresTimeouts {
    fn default() -> Self {
        Self {
            connect: Duration::from_millis(Self::DEFAULT_CONNECT_MS.into()),
            lease: Duration::from_millis(Self::DEFAULT_LEASE_MS.into()),
        }
    }
}

/// It has no `Debug` or `Display`, since a URL may hold a password.
#[derive(Clone)]
pub enum Database {
    Sqlite(PathBuf),
    Postgres { url: String, timeouts: PostgresTimeouts },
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
                Ok(Self::Postgres { url: url.to_owned(), timeouts: PostgresTimeouts::default() })
            }
            _ => bail!("a database must be a sqlite:// or postgres:// URL"),
        }
    }

    pub fn with_timeouts(self, timeouts: PostgresTimeouts) -> Self {
        match self {
            Self::Postgres { url, .. } => Self::Postgres { url, timeouts },
            sqlite => sqlite,
        }
    }

    fn lease(&self) -> Duration {
        match self {
            Self::Postgres { timeouts, .. } => timeouts.lease,
            Self::Sqlite(_) => PostgresTimeouts::default().lease,
        }
    }

    /// For messages. It holds no password.
    pub fn name(&self) -> String {
        match self {
            Self::Sqlite(path) => path.display().to_string(),
            Self::Postgres { .. } => "the PostgreSQL database".to_owned(),
        }
    }

    pub(crate) async fn connect(&self, connections: u32) -> anyhow::Result<DatabaseConnection> {
        let connection = sea_orm::Database::connect(self.options(connections)).await;
        connection.map_err(readable_error).context("cannot open the database")
    }

    /// A mistake in `--data` must not create a new site.
    pub(crate) async fn connect_to_existing_site(
        &self,
    ) -> anyhow::Result<(DatabaseConnection, Schema)> {
        if let Self::Sqlite(path) = self {
            let shown_path = path.display();
            let exists = path.try_exists().with_context(|| format!("cannot read {shown_path}"))?;
            ensure!(exists, "there is no database at {shown_path}; name its folder with --data");
        }
        let connection = self.connect(1).await?;
        let schema = Schema::of(&connection).await?;
        ensure!(schema != Schema::Blank, "the database holds no King of Bots site");
        Ok((connection, schema))
    }

    pub(crate) fn options(&self, connections: u32) -> ConnectOptions {
        let mut options = match self.clone() {
            Self::Sqlite(path) => {
                // The path stays out of the URL, where `?` and `%` would mean something.
                let mut options = ConnectOptions::new("sqlite://kob.sqlite");
                options.test_before_acquire(false).map_sqlx_sqlite_opts(move |sqlite| {
                    sqlite
                        .filename(&path)
                        .create_if_missing(true)
                        .busy_timeout(BUSY_TIMEOUT)
                        .journal_mode(SqliteJournalMode::Wal)
                        .synchronous(SqliteSynchronous::Full)
                        // On macOS a plain `fsync` leaves the write in the disk's cache.
                        .pragma("fullfsync", "ON")
                });
                options
            }
            // The pool tests a connection before each use, so it recovers when PostgreSQL restarts.
            Self::Postgres { url, timeouts } => {
                ConnectOptions::new(url).acquire_timeout(timeouts.connect).to_owned()
            }
        };
        options.max_connections(connections).sqlx_logging(false).record_stmt_in_spans(false);
        options
    }
}
