//! Where the data is, and how to connect to it.

pub(crate) mod backup;
mod copy;
pub(crate) mod daily_backups;
pub(crate) mod locks;
pub(crate) mod pool;
pub(crate) mod schema;
#[cfg(any(test, feature = "test-database"))]
pub mod test_database;

use std::{fs::File, os::unix::fs::OpenOptionsExt, path::PathBuf, str::FromStr, time::Duration};

use anyhow::{Context, bail, ensure};
use sea_orm::{
    ConnectOptions, DatabaseConnection,
    sqlx::{
        self,
        postgres::PgConnectOptions,
        sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
    },
};
use tokio::time::timeout;

use self::{
    pool::Pool,
    schema::{Schema, migrate},
};
use crate::error::readable_error;

/// How long SQLite waits for another process to finish its write.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);
/// For a query on SQLite, with its wait for a connection. A slow disk can have a long queue of writes.
const SQLITE_DEADLINE: Duration = Duration::from_secs(30);

/// Enough to get past all the connections of the largest pool, and open a new one.
const PINGS_PER_CONNECT_TIMEOUT: u32 = 5;

/// PgBouncer refuses settings that are sent with the connection, so they are a query. The join leaves
/// out any that this version of PostgreSQL lacks.
const APPLY_SETTINGS: &str = "SELECT set_config(name, wanted, false)
    FROM unnest($1::text[], $2::text[]) AS ours (name, wanted) JOIN pg_settings USING (name)";

/// Tests shorten these.
#[derive(Clone, Copy)]
pub struct PostgresTimeouts {
    /// How long a request waits for a connection, and so takes to fail while PostgreSQL is down.
    pub connect: Duration,
    /// How long a query may take, with that wait.
    pub query: Duration,
    /// PostgreSQL ends the session that holds a process's lock once it has been quiet for this long.
    /// Without that, a machine that vanished would keep its locks for hours.
    pub lease: Duration,
}

impl PostgresTimeouts {
    pub const DEFAULT_CONNECT_MS: u32 = 5_000;
    pub const DEFAULT_QUERY_MS: u32 = 10_000;
    pub const DEFAULT_LEASE_MS: u32 = 5_000;
}

impl Default for PostgresTimeouts {
    fn default() -> Self {
        Self {
            connect: Duration::from_millis(Self::DEFAULT_CONNECT_MS.into()),
            query: Duration::from_millis(Self::DEFAULT_QUERY_MS.into()),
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

    fn timeouts(&self) -> PostgresTimeouts {
        match self {
            Self::Postgres { timeouts, .. } => *timeouts,
            Self::Sqlite(_) => PostgresTimeouts::default(),
        }
    }

    /// For messages. It holds no password.
    pub fn name(&self) -> String {
        match self {
            Self::Sqlite(path) => path.display().to_string(),
            Self::Postgres { .. } => "the PostgreSQL database".to_owned(),
        }
    }

    /// For a running site. `settings` are PostgreSQL's, for each session.
    pub(crate) async fn pool(
        &self,
        connections: u32,
        settings: &[(&'static str, &str)],
    ) -> anyhow::Result<Pool> {
        let Self::Postgres { timeouts, .. } = self else {
            return Pool::open(self.options(connections), SQLITE_DEADLINE).await;
        };
        // A process that is cut off inside a transaction holds up every other's writes until
        // PostgreSQL ends it. One that was waiting for the lock gives up as soon, or it would be next.
        let deadlines = [
            ("statement_timeout", milliseconds(timeouts.query)),
            ("idle_in_transaction_session_timeout", milliseconds(timeouts.query / 2)),
            ("lock_timeout", milliseconds(timeouts.query / 2)),
        ];
        let settings = settings.iter().map(|&(name, value)| (name, value.to_owned()));
        let mut options =
            with_settings(self.options(connections), settings.chain(deadlines).collect());
        // A connection can go silent while it is idle. sqlx's own test of one would use up the whole
        // wait, and so fail a request long after the outage.
        let ping_wait = timeouts.connect / PINGS_PER_CONNECT_TIMEOUT;
        options.test_before_acquire(false).map_sqlx_postgres_before_acquire(move |session, _| {
            Box::pin(async move {
                let answer = timeout(ping_wait, sqlx::Connection::ping(session)).await;
                answer.unwrap_or(Err(sqlx::Error::PoolTimedOut)).map(|()| true)
            })
        });
        Pool::open(options, timeouts.query).await
    }

    /// One connection with no deadlines, for work that takes as long as the site is large.
    pub(crate) async fn connect(&self) -> anyhow::Result<DatabaseConnection> {
        let connection = sea_orm::Database::connect(self.options(1)).await;
        connection.map_err(readable_error).context("cannot open the database")
    }

    /// It creates the database, or brings it up to date.
    pub(crate) async fn connect_and_migrate(&self) -> anyhow::Result<DatabaseConnection> {
        if let Self::Sqlite(path) = self {
            // It will hold password hashes and the signing secret, so only its owner may read it.
            // SQLite's log takes the same mode. This fails harmlessly if the file exists.
            _ = File::options().write(true).create_new(true).mode(0o600).open(path);
        }
        let connection = self.connect().await?;
        migrate(self, &connection).await?;
        Ok(connection)
    }

    /// For a command that may run beside a server, which could be of an older release.
    pub(crate) async fn connect_to_current_site(&self) -> anyhow::Result<DatabaseConnection> {
        let (connection, schema) = self.connect_to_existing_site().await?;
        ensure!(
            schema == Schema::Current,
            "the database is from an older release; use that release's kob, or start this one's server first"
        );
        Ok(connection)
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
        let connection = self.connect().await?;
        let schema = Schema::of(&connection).await?;
        ensure!(schema != Schema::Blank, "the database holds no King of Bots site");
        Ok((connection, schema))
    }

    fn options(&self, connections: u32) -> ConnectOptions {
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

fn with_settings(
    mut options: ConnectOptions,
    settings: Vec<(&'static str, String)>,
) -> ConnectOptions {
    let (names, values): (Vec<_>, Vec<_>) = settings.into_iter().unzip();
    options.map_sqlx_postgres_pool_opts(move |pool| {
        let (names, values) = (names.clone(), values.clone());
        pool.after_connect(move |session, _| {
            let apply = sqlx::query(APPLY_SETTINGS).bind(names.clone()).bind(values.clone());
            Box::pin(async move { apply.execute(session).await.map(drop) })
        })
    });
    options
}

/// As PostgreSQL's settings take a time.
fn milliseconds(time: Duration) -> String {
    time.as_millis().to_string()
}
