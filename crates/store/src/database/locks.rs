//! The locks that say which processes may use a database. They are file locks for SQLite and
//! advisory locks for PostgreSQL, so a crash releases them.

use std::{
    collections::HashSet,
    fs::{self, File, TryLockError},
    path::Path,
    time::Duration,
};

use anyhow::{Context, anyhow, bail, ensure};
use sea_orm::{ConnectionTrait, DbBackend, DbErr, Statement};
use serde::{Deserialize, Serialize};
use tokio::{
    sync::watch,
    task::JoinSet,
    time::{Instant, sleep, timeout},
};

use super::{milliseconds, pool::Pool, with_settings};
use crate::{
    Database, PostgresTimeouts, Store, StoreResult,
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
const RENEWALS_PER_LEASE: u32 = 5;

/// After a power cut, the lock of the last run is held until its lease has run out. So is that of a
/// session of our own that was cut off. Whoever holds it for this many leases is another process.
const LEASES_TO_RELEASE: u32 = 2;
const RETRY_PAUSE: Duration = Duration::from_millis(100);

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
    Session { lease: Lease, _relocking_task: JoinSet<()> },
}

/// Until when PostgreSQL is sure to keep this process's lock. After that another server may have it.
#[derive(Clone)]
pub struct Lease {
    /// It closes if another server has taken the lock.
    expiry: watch::Receiver<Instant>,
    patience: Duration,
}

impl Lease {
    /// If it has run out, this waits a little for it to be renewed.
    pub(super) async fn wait_until_held(&self) -> bool {
        let mut expiry = self.expiry.clone();
        let held = expiry.wait_for(|&expiry| Instant::now() < expiry);
        timeout(self.patience, held).await.is_ok_and(|held| held.is_ok())
    }
}

impl DatabaseLock {
    /// A file's lock needs none.
    pub(crate) fn lease(&self) -> Option<Lease> {
        match self {
            Self::File { .. } => None,
            Self::Session { lease, .. } => Some(lease.clone()),
        }
    }

    /// Finishes only if another server took the database while this one was cut off from it.
    pub async fn taken_away(&self) -> anyhow::Error {
        let Some(mut lease) = self.lease() else { return std::future::pending().await };
        while lease.expiry.changed().await.is_ok() {}
        anyhow!("another server took the database while this one was cut off from it")
    }
}

impl Database {
    /// Locks the database for this process alone, against any other server or restore.
    pub async fn lock_exclusively(&self) -> anyhow::Result<DatabaseLock> {
        match self {
            Self::Sqlite(path) => Ok(DatabaseLock::File { _lock: lock_file_beside(path)? }),
            Self::Postgres { .. } => {
                let try_lock = format!("pg_try_advisory_lock({SERVER_LOCK})");
                let lock = AdvisoryLock::new(self, self.timeouts().lease, try_lock).await?;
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
        let lock = AdvisoryLock::new(self, self.timeouts().lease, try_lock).await?;
        lock.hold("a server without --nats, or a restore, is using this database; stop it first")
            .await
    }

    /// The lock that elects the one matchmaker of a cluster that works. It is not taken yet.
    pub async fn leader_lock(&self) -> anyhow::Result<AdvisoryLock> {
        // A leader must hear that it has lost the lock before another can have taken it.
        let deadline = self.timeouts().lease / 2;
        AdvisoryLock::new(self, deadline, format!("pg_try_advisory_lock({LEADER_LOCK})")).await
    }
}

/// An advisory lock, with a session of its own. Taking it again while it is ours succeeds.
pub struct AdvisoryLock {
    session: Pool,
    /// A SQL expression that tries to take the lock, and is true if it did.
    try_lock: String,
    timeouts: PostgresTimeouts,
}

impl AdvisoryLock {
    async fn new(
        database: &Database,
        deadline: Duration,
        try_lock: String,
    ) -> anyhow::Result<Self> {
        let timeouts = database.timeouts();
        let lease = vec![("idle_session_timeout", milliseconds(timeouts.lease))];
        let mut options = with_settings(database.options(1), lease);
        options.idle_timeout(None).max_lifetime(None);
        Ok(Self { session: Pool::open(options, deadline).await?, try_lock, timeouts })
    }

    pub async fn until_taken(&self) {
        while !self.is_ours().await {
            self.pause().await;
        }
    }

    pub async fn until_lost(&self) {
        while self.is_ours().await {
            self.pause().await;
        }
    }

    /// It takes the lock if that is free. A slow answer counts as no, since the lease may run out.
    pub async fn is_ours(&self) -> bool {
        self.try_take().await == Ok(true)
    }

    async fn pause(&self) {
        sleep(self.timeouts.lease / RENEWALS_PER_LEASE).await;
    }

    async fn try_take(&self) -> Result<bool, DbErr> {
        let ask = Statement::from_string(DbBackend::Postgres, format!("SELECT {}", self.try_lock));
        let answer = self.session.query_one_raw(ask).await?;
        Ok(answer.is_some_and(|row| row.try_get_by_index(0) == Ok(true)))
    }

    /// Takes the lock now, and keeps taking it until the result is dropped.
    async fn hold(self, if_refused: &'static str) -> anyhow::Result<DatabaseLock> {
        let (renewals, expiry) = watch::channel(Instant::now());
        ensure!(self.renew(&renewals).await.map_err(readable_error)?, if_refused);
        let lease = Lease { expiry, patience: self.timeouts.connect };
        let mut task = JoinSet::new();
        task.spawn(async move {
            // A failure is an outage, which the lease's expiry covers.
            while self.renew(&renewals).await != Ok(false) {
                self.pause().await;
            }
        });
        Ok(DatabaseLock::Session { lease, _relocking_task: task })
    }

    /// `false` if another process has the lock, and is alive.
    async fn renew(&self, expiry: &watch::Sender<Instant>) -> Result<bool, DbErr> {
        let give_up_at = Instant::now() + LEASES_TO_RELEASE * self.timeouts.lease;
        loop {
            let asked_at = Instant::now();
            if self.try_take().await? {
                expiry.send_replace(asked_at + self.timeouts.lease);
                return Ok(true);
            }
            expiry.send_replace(asked_at);
            if asked_at > give_up_at {
                return Ok(false);
            }
            sleep(RETRY_PAUSE).await;
        }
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
