//! The locks that say which processes may use a database. They are file locks for SQLite and
//! advisory locks for PostgreSQL, so a crash releases them.

use std::{
    collections::HashSet,
    fs::{self, File, TryLockError},
    path::Path,
    time::Duration,
};

use anyhow::{Context, bail, ensure};
use sea_orm::{
    ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbBackend, DbErr, Statement,
};
use serde::{Deserialize, Serialize};
use tokio::{
    task::JoinSet,
    time::{Instant, sleep, timeout},
};

use crate::{
    Database, Store, StoreResult,
    error::{random_bits, readable_error},
};

// PostgreSQL's advisory locks are named by numbers.
/// Held by each transaction of [`Store::begin`].
pub const WRITE_LOCK: i64 = 0x6b6f_6201;
/// Held by a server on its own or a restore, or shared by the processes of a cluster.
const SERVER_LOCK: i64 = 0x6b6f_6202;
/// Held by each transaction that changes the lobby.
pub const LOBBY_LOCK: i64 = 0x6b6f_6203;
/// Held by the one matchmaker of a cluster that is working.
const LEADER_LOCK: i64 = 0x6b6f_6204;
pub const MIGRATION_LOCK: i64 = 0x6b6f_6205;
/// Each process of a cluster holds a lock that is named by two numbers: this, and its [`NodeId`].
const NODE_LOCKS: i32 = 0x6b6f_6206;

/// PostgreSQL forgets a lock when it restarts, so its holder keeps taking it again. That also keeps
/// its session from going quiet.
const RELOCKS_A_LEASE: u32 = 5;

/// The lock of a process that has just been killed is held until PostgreSQL notices. A supervisor can
/// start the next one sooner than that.
const TIME_TO_RELEASE: Duration = Duration::from_secs(2);

/// One run of one process of a cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NodeId(pub u32);

impl NodeId {
    /// It has 31 bits, since PostgreSQL takes it as a signed 32-bit number.
    pub fn random() -> StoreResult<Self> {
        Ok(Self(random_bits()? as u32 >> 1))
    }
}

/// A process's lock on the database. Dropping it releases the lock.
pub enum DatabaseLock {
    File { _lock: File },
    Session { _relocking_task: JoinSet<()> },
}

impl Database {
    /// Locks the database for this process alone, against any other server or restore.
    pub async fn lock_exclusively(&self) -> anyhow::Result<DatabaseLock> {
        match self {
            Self::Sqlite(path) => Ok(DatabaseLock::File { _lock: lock_file_beside(path)? }),
            Self::Postgres { .. } => {
                let try_lock = format!("pg_try_advisory_lock({SERVER_LOCK})");
                let lock = AdvisoryLock::new(self, None, try_lock).await?;
                lock.hold("a running server is using this database; stop it first").await
            }
        }
    }

    /// Locks the database against all but the rest of a cluster, and shows them that this process is
    /// alive.
    pub async fn lock_as_cluster_node(&self, NodeId(node): NodeId) -> anyhow::Result<DatabaseLock> {
        ensure!(
            matches!(self, Self::Postgres { .. }),
            "a cluster needs --database postgres://…; kob copy moves a SQLite site there"
        );
        let try_lock = format!(
            "pg_try_advisory_lock_shared({SERVER_LOCK}) AND pg_try_advisory_lock({NODE_LOCKS}, {node})"
        );
        let lock = AdvisoryLock::new(self, Some(self.lease()), try_lock).await?;
        lock.hold("a server without --nats, or a restore, is using this database; stop it first")
            .await
    }

    /// The lock that elects the one matchmaker of a cluster that works. It is not taken yet.
    pub async fn leader_lock(&self) -> anyhow::Result<AdvisoryLock> {
        AdvisoryLock::new(self, Some(self.lease()), format!("pg_try_advisory_lock({LEADER_LOCK})"))
            .await
    }
}

/// An advisory lock, with a session of its own. Taking it again while it is ours succeeds.
pub struct AdvisoryLock {
    session: DatabaseConnection,
    /// A SQL expression that tries to take the lock, and is true if it did.
    try_lock: String,
    lease: Duration,
}

impl AdvisoryLock {
    async fn new(
        database: &Database,
        idle_timeout: Option<Duration>,
        try_lock: String,
    ) -> anyhow::Result<Self> {
        let mut options = database.options(1);
        options.idle_timeout(None).max_lifetime(None).map_sqlx_postgres_opts(move |session| {
            session.options(idle_timeout.map(|time| ("idle_session_timeout", time.as_millis())))
        });
        let session = sea_orm::Database::connect(options).await.map_err(readable_error);
        let session = session.context("cannot open the database")?;
        Ok(Self { session, try_lock, lease: database.lease() })
    }

    pub async fn until_taken(&self) {
        while !self.is_ours().await {
            sleep(self.lease / RELOCKS_A_LEASE).await;
        }
    }

    pub async fn until_lost(&self) {
        while self.is_ours().await {
            sleep(self.lease / RELOCKS_A_LEASE).await;
        }
    }

    /// It takes the lock if that is free. A slow answer counts as no, since the lease may run out.
    pub async fn is_ours(&self) -> bool {
        matches!(timeout(self.lease / 2, self.try_take()).await, Ok(Ok(true)))
    }

    async fn try_take(&self) -> Result<bool, DbErr> {
        let ask = Statement::from_string(DbBackend::Postgres, format!("SELECT {}", self.try_lock));
        let answer = self.session.query_one_raw(ask).await?;
        Ok(answer.is_some_and(|row| row.try_get_by_index(0) == Ok(true)))
    }

    /// Takes the lock now, and keeps taking it until the result is dropped.
    async fn hold(self, if_refused: &'static str) -> anyhow::Result<DatabaseLock> {
        let began_at = Instant::now();
        while !self.try_take().await.map_err(readable_error)? {
            ensure!(began_at.elapsed() < TIME_TO_RELEASE, if_refused);
            sleep(TIME_TO_RELEASE / 20).await;
        }
        let mut task = JoinSet::new();
        task.spawn(async move {
            let mut was_ours = true;
            loop {
                sleep(self.lease / RELOCKS_A_LEASE).await;
                let Ok(is_ours) = self.try_take().await else { continue };
                // The holder may be this process's own broken session, so it only logs the doubt.
                if was_ours && !is_ours {
                    tracing::error!("another server may have claimed this database");
                }
                was_ours = is_ours;
            }
        });
        Ok(DatabaseLock::Session { _relocking_task: task })
    }
}

impl Store {
    /// The processes that have joined, and still hold their locks.
    pub async fn running_nodes(&self) -> StoreResult<HashSet<NodeId>> {
        let held = format!(
            "SELECT objid::bigint FROM pg_locks
             WHERE locktype = 'advisory' AND granted AND objsubid = 2 AND classid = {NODE_LOCKS}
             AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
        );
        let held = Statement::from_string(DbBackend::Postgres, held);
        let mut nodes = HashSet::new();
        for row in self.readers.query_all_raw(held).await? {
            let id: i64 = row.try_get_by_index(0)?;
            nodes.insert(NodeId(id as u32));
        }
        Ok(nodes)
    }
}

/// Takes a PostgreSQL lock until the transaction ends. If this process stalled meanwhile, it would
/// stop every other's writes. So PostgreSQL is told to end the transaction once it has been idle.
pub async fn lock_for_transaction(
    lock: i64,
    transaction: &DatabaseTransaction,
) -> Result<(), DbErr> {
    let take = format!(
        "SET LOCAL idle_in_transaction_session_timeout = '10s'; SELECT pg_advisory_xact_lock({lock})"
    );
    transaction.execute_unprepared(&take).await?;
    Ok(())
}

/// The lock is on a file of its own, since closing any handle to the database would release SQLite's
/// locks on it.
fn lock_file_beside(database: &Path) -> anyhow::Result<File> {
    let real = fs::canonicalize(database).unwrap_or_else(|_| database.into());
    let path = real.with_added_extension("lock");
    let folder = real.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let file = File::create(&path).with_context(|| {
        if path.exists() {
            format!("cannot write {}, which may belong to another user", path.display())
        } else {
            format!("cannot write in the folder {}", folder.display())
        }
    })?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            bail!("a running server is using {}; stop it first", database.display())
        }
        Err(error) => Err(error.into()),
    }
}
