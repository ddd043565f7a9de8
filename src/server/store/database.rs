//! Where the data is, and how to connect to it.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use sea_orm::{
    ConnectOptions, ConnectionTrait, DatabaseConnection, DbBackend, DbErr, Statement,
    sqlx::{
        postgres::PgConnectOptions,
        sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
    },
};
use tokio::{task::JoinSet, time::sleep};

/// PostgreSQL's advisory locks are named by numbers.
pub(super) const WRITE_LOCK: i64 = 0x6b6f_6201;
const SERVER_LOCK: i64 = 0x6b6f_6202;
/// For another process to finish its write.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);
/// For a connection. It is how long a request takes to fail while PostgreSQL is down.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// PostgreSQL forgets a lock when it restarts.
const RECLAIM_EVERY: Duration = Duration::from_secs(1);

/// It has no `Debug` or `Display`, since a URL may hold a password.
#[derive(Clone)]
pub enum Database {
    Sqlite(PathBuf),
    Postgres(String),
}

/// Keeps a second server, or a restore, away for as long as it lives. A crash releases it.
pub enum Claim {
    File { _lock: File },
    Session { _keeper: JoinSet<()> },
}

impl Database {
    pub fn from_url(url: &str) -> anyhow::Result<Self> {
        match url.split_once(':').unwrap_or_default().0 {
            "sqlite" => {
                Ok(Self::Sqlite(SqliteConnectOptions::from_str(url)?.get_filename().into()))
            }
            "postgres" | "postgresql" => {
                PgConnectOptions::from_str(url).context("--database is not a valid URL")?;
                Ok(Self::Postgres(url.to_owned()))
            }
            _ => bail!("--database must be a sqlite:// or postgres:// URL"),
        }
    }

    /// Fit to print.
    pub fn name(&self) -> String {
        match self {
            Self::Sqlite(path) => path.display().to_string(),
            Self::Postgres(_) => "the PostgreSQL database".to_owned(),
        }
    }

    pub async fn claim(&self) -> anyhow::Result<Claim> {
        match self {
            Self::Sqlite(path) => Ok(Claim::File { _lock: lock_beside(path)? }),
            Self::Postgres(_) => {
                let mut options = self.options(1);
                options.idle_timeout(None).max_lifetime(None);
                let session = sea_orm::Database::connect(options).await.map_err(plainly);
                let session = session.context("cannot open the database")?;
                let is_ours = take_server_lock(&session).await.map_err(plainly)?;
                ensure!(is_ours, "a running server is using this database; stop it first");
                let mut keeper = JoinSet::new();
                keeper.spawn(keep_server_lock(session));
                Ok(Claim::Session { _keeper: keeper })
            }
        }
    }

    pub(super) async fn connect(&self, connections: u32) -> anyhow::Result<DatabaseConnection> {
        let connection = sea_orm::Database::connect(self.options(connections)).await;
        connection.map_err(plainly).context("cannot open the database")
    }

    fn options(&self, connections: u32) -> ConnectOptions {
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

async fn take_server_lock(session: &DatabaseConnection) -> Result<bool, DbErr> {
    let ask = format!("SELECT pg_try_advisory_lock({SERVER_LOCK})");
    let answer = session.query_one_raw(Statement::from_string(DbBackend::Postgres, ask)).await?;
    Ok(answer.is_some_and(|row| row.try_get_by_index(0) == Ok(true)))
}

/// The holder that it finds may be its own broken session, so it warns and goes on.
async fn keep_server_lock(session: DatabaseConnection) {
    let mut was_ours = true;
    loop {
        sleep(RECLAIM_EVERY).await;
        let Ok(is_ours) = take_server_lock(&session).await else { continue };
        if was_ours && !is_ours {
            tracing::error!("another server may be using this database; only one should");
        }
        was_ours = is_ours;
    }
}

/// Not on the database itself: closing any handle to that would drop SQLite's own locks.
fn lock_beside(database: &Path) -> anyhow::Result<File> {
    let real = fs::canonicalize(database).unwrap_or_else(|_| database.into());
    let path = real.with_added_extension("lock");
    let folder = real.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let lock = File::create(&path).with_context(|| match path.exists() {
        true => format!("cannot write {}, which may belong to another user", path.display()),
        false => format!("cannot write in the folder {}", folder.display()),
    })?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => {
            bail!("a running server is using {}; stop it first", database.display())
        }
        other => Ok(other.map(|()| lock)?),
    }
}

/// SeaORM repeats its cause at each level of the chain. This gives it once.
pub(super) fn plainly(error: DbErr) -> anyhow::Error {
    match super::faults::driver_error(&error) {
        Some(sea_orm::sqlx::Error::Database(cause)) => anyhow::anyhow!("{}", cause.message()),
        _ if matches!(error, DbErr::ConnectionAcquire(_)) => anyhow::anyhow!("it does not answer"),
        Some(sea_orm::sqlx::Error::PoolTimedOut) => anyhow::anyhow!("it does not answer"),
        Some(cause) => anyhow::anyhow!("{cause}"),
        None => anyhow::anyhow!("{error}"),
    }
}
