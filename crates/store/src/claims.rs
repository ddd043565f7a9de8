//! Which processes may use a database. A claim is a file lock or an advisory lock, so a crash
//! releases it.

use std::{
    collections::HashSet,
    fs::{self, File, TryLockError},
    path::Path,
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use sea_orm::{ConnectionTrait, DatabaseConnection, DbBackend, DbErr, Statement};
use serde::{Deserialize, Serialize};
use tokio::{
    task::JoinSet,
    time::{sleep, timeout},
};

use crate::{
    Database, Store, StoreResult,
    database::{LEAD_LOCK, NODE_LOCKS, SERVER_LOCK, plainly},
    error::random_bits,
};

/// PostgreSQL forgets a lock when it restarts.
const RECLAIM_EVERY: Duration = Duration::from_secs(1);
/// PostgreSQL ends the session of a cluster's process that has been quiet for this long. Without
/// that, a machine that vanished would keep its locks for hours.
const LEASE: Duration = Duration::from_secs(5);

/// One run of one process of a cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NodeId(pub u32);

impl NodeId {
    /// It fits the signed half of a lock's name.
    pub fn random() -> StoreResult<Self> {
        Ok(Self(random_bits()? as u32 >> 1))
    }
}

/// Held for as long as it lives.
pub enum Claim {
    File { _lock: File },
    Session { _keeper: JoinSet<()> },
}

impl Database {
    /// Keeps every other server, and a restore, away.
    pub async fn claim(&self) -> anyhow::Result<Claim> {
        let Self::Sqlite(path) = self else {
            let lock =
                Lock::new(self, None, format!("pg_try_advisory_lock({SERVER_LOCK})")).await?;
            return lock.keep("a running server is using this database; stop it first").await;
        };
        Ok(Claim::File { _lock: lock_beside(path)? })
    }

    /// Lets only the rest of a cluster in, and shows them that this node is alive.
    pub async fn join(&self, NodeId(node): NodeId) -> anyhow::Result<Claim> {
        ensure!(
            matches!(self, Self::Postgres(_)),
            "a cluster needs --database postgres://…; kob copy moves a SQLite site there"
        );
        let both = format!(
            "pg_try_advisory_lock_shared({SERVER_LOCK}) AND pg_try_advisory_lock({NODE_LOCKS}, {node})"
        );
        let lock = Lock::new(self, Some(LEASE), both).await?;
        lock.keep("a server without --nats, or a restore, is using this database; stop it first")
            .await
    }

    /// The lock that makes a matchmaker the one that works.
    pub async fn lead(&self) -> anyhow::Result<Lock> {
        Lock::new(self, Some(LEASE), format!("pg_try_advisory_lock({LEAD_LOCK})")).await
    }
}

/// An advisory lock, with a session of its own. Taking it again while it is ours succeeds.
pub struct Lock {
    session: DatabaseConnection,
    attempt: String,
}

impl Lock {
    async fn new(
        database: &Database,
        lease: Option<Duration>,
        attempt: String,
    ) -> anyhow::Result<Self> {
        let mut options = database.options(1);
        options.idle_timeout(None).max_lifetime(None).map_sqlx_postgres_opts(move |session| {
            session.options(lease.map(|lease| ("idle_session_timeout", lease.as_millis())))
        });
        let session = sea_orm::Database::connect(options).await.map_err(plainly);
        Ok(Self { session: session.context("cannot open the database")?, attempt })
    }

    pub async fn until_taken(&self) {
        while !self.is_ours().await {
            sleep(RECLAIM_EVERY).await;
        }
    }

    pub async fn until_lost(&self) {
        while self.is_ours().await {
            sleep(RECLAIM_EVERY).await;
        }
    }

    pub async fn is_ours(&self) -> bool {
        matches!(timeout(LEASE / 2, self.take()).await, Ok(Ok(true)))
    }

    async fn take(&self) -> Result<bool, DbErr> {
        let ask = Statement::from_string(DbBackend::Postgres, format!("SELECT {}", self.attempt));
        let answer = self.session.query_one_raw(ask).await?;
        Ok(answer.is_some_and(|row| row.try_get_by_index(0) == Ok(true)))
    }

    async fn keep(self, if_refused: &'static str) -> anyhow::Result<Claim> {
        ensure!(self.take().await.map_err(plainly)?, if_refused);
        let mut keeper = JoinSet::new();
        keeper.spawn(async move {
            let mut was_ours = true;
            loop {
                sleep(RECLAIM_EVERY).await;
                let Ok(is_ours) = self.take().await else { continue };
                // The holder that it finds may be its own broken session, so it warns and goes on.
                if was_ours && !is_ours {
                    tracing::error!("another server may have claimed this database");
                }
                was_ours = is_ours;
            }
        });
        Ok(Claim::Session { _keeper: keeper })
    }
}

impl Store {
    /// The processes that have joined, and still hold their locks.
    pub async fn live_nodes(&self) -> StoreResult<HashSet<NodeId>> {
        let held = format!(
            "SELECT objid::bigint FROM pg_locks
             WHERE locktype = 'advisory' AND granted AND objsubid = 2 AND classid = {NODE_LOCKS}
             AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
        );
        let rows = self.readers.query_all_raw(Statement::from_string(DbBackend::Postgres, held));
        let ids = rows.await?.into_iter().map(|row| row.try_get_by_index::<i64>(0));
        ids.map(|id| Ok(NodeId(id? as u32))).collect()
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
