//! Connections on which every query has a deadline.
//!
//! sqlx waits for ever on a connection that has gone silent, as one does behind a firewall that has
//! forgotten it. Giving up on the query does not help, since sqlx then waits for the same answer
//! before it frees the connection's place in its pool. So a time-out replaces the whole pool.

use std::{
    io,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use anyhow::Context;
use sea_orm::{
    AccessMode, ConnectOptions, ConnectionTrait, DatabaseConnection, DatabaseTransaction,
    DbBackend, DbErr, ExecResult, IsolationLevel, QueryResult, RuntimeErr, SqliteTransactionMode,
    Statement, TransactionOptions, TransactionTrait, prelude::async_trait::async_trait, sqlx,
};
use tokio::time::timeout;

use super::locks::Lease;
use crate::error::readable_error;

#[derive(Clone)]
pub struct Pool {
    current: Arc<Mutex<Arc<DatabaseConnection>>>,
    options: Arc<ConnectOptions>,
    /// It includes the wait for a connection.
    deadline: Duration,
    /// If there is one, nothing is begun while it has run out.
    lease: Option<Lease>,
}

/// Dropping it undoes what was written.
pub struct Transaction {
    inner: DatabaseTransaction,
    pool: Pool,
    connections: Arc<DatabaseConnection>,
}

impl Pool {
    pub async fn open(mut options: ConnectOptions, deadline: Duration) -> anyhow::Result<Self> {
        let first = sea_orm::Database::connect(options.clone()).await.map_err(readable_error);
        let current = Arc::new(Mutex::new(Arc::new(first.context("cannot open the database")?)));
        // A replacement is made during an outage, so it must not try to connect at once.
        options.connect_lazy(true);
        Ok(Self { current, options: Arc::new(options), deadline, lease: None })
    }

    pub fn requiring(self, lease: Option<Lease>) -> Self {
        Self { lease, ..self }
    }

    /// On SQLite it takes the write lock at once.
    pub async fn begin_writing(&self) -> Result<Transaction, DbErr> {
        let sqlite_transaction_mode = Some(SqliteTransactionMode::Immediate);
        self.begin(TransactionOptions { sqlite_transaction_mode, ..Default::default() }).await
    }

    /// All that it reads is of one moment.
    pub async fn begin_reading(&self) -> Result<Transaction, DbErr> {
        self.begin(snapshot_options(self.get_database_backend())).await
    }

    async fn begin(&self, options: TransactionOptions) -> Result<Transaction, DbErr> {
        let connections = self.connections().await?;
        let inner = self.in_time(&connections, connections.begin_with_options(options)).await?;
        Ok(Transaction { inner, pool: self.clone(), connections })
    }

    async fn connections(&self) -> Result<Arc<DatabaseConnection>, DbErr> {
        if let Some(lease) = &self.lease
            && !lease.wait_until_held().await
        {
            return Err(timed_out("this server's lock on the database has run out"));
        }
        Ok(self.current().clone())
    }

    async fn in_time<T>(
        &self,
        used: &Arc<DatabaseConnection>,
        query: impl Future<Output = Result<T, DbErr>>,
    ) -> Result<T, DbErr> {
        let failure = match timeout(self.deadline, query).await {
            Ok(Err(failure @ DbErr::ConnectionAcquire(_))) => failure,
            Ok(answer) => return answer,
            Err(_) => timed_out("a query got no answer in time"),
        };
        // SQLite can be slow, but has no connection to lose.
        if used.get_database_backend() == DbBackend::Postgres {
            self.replace(used).await?;
        }
        Err(failure)
    }

    /// Of all the queries that failed on one pool, only the first replaces it.
    async fn replace(&self, failed: &Arc<DatabaseConnection>) -> Result<(), DbErr> {
        let fresh = sea_orm::Database::connect(ConnectOptions::clone(&self.options)).await?;
        let mut current = self.current();
        if Arc::ptr_eq(&current, failed) {
            *current = Arc::new(fresh);
        }
        Ok(())
    }

    fn current(&self) -> MutexGuard<'_, Arc<DatabaseConnection>> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Transaction {
    /// For a deletion that may reach hundreds of thousands of rows.
    pub async fn with_longer_deadline(mut self) -> Result<Self, DbErr> {
        let deadline = 6 * self.pool.deadline;
        if self.get_database_backend() == DbBackend::Postgres {
            let extend = format!("SET LOCAL statement_timeout = {}", deadline.as_millis());
            self.execute_unprepared(&extend).await?;
        }
        self.pool.deadline = deadline;
        Ok(self)
    }

    /// If this times out, the transaction may or may not have been committed.
    pub async fn commit(self) -> Result<(), DbErr> {
        self.pool.in_time(&self.connections, self.inner.commit()).await
    }
}

/// Any transaction of SQLite's reads one moment.
pub fn snapshot_options(backend: DbBackend) -> TransactionOptions {
    let is_postgres = backend == DbBackend::Postgres;
    TransactionOptions {
        isolation_level: is_postgres.then_some(IsolationLevel::RepeatableRead),
        access_mode: is_postgres.then_some(AccessMode::ReadOnly),
        ..Default::default()
    }
}

fn timed_out(cause: &'static str) -> DbErr {
    let cause = io::Error::new(io::ErrorKind::TimedOut, cause);
    DbErr::Conn(RuntimeErr::SqlxError(sqlx::Error::Io(cause).into()))
}

#[async_trait]
impl ConnectionTrait for Pool {
    fn get_database_backend(&self) -> DbBackend {
        self.current().get_database_backend()
    }

    async fn execute_raw(&self, statement: Statement) -> Result<ExecResult, DbErr> {
        let connections = self.connections().await?;
        self.in_time(&connections, connections.execute_raw(statement)).await
    }

    async fn execute_unprepared(&self, sql: &str) -> Result<ExecResult, DbErr> {
        let connections = self.connections().await?;
        self.in_time(&connections, connections.execute_unprepared(sql)).await
    }

    async fn query_one_raw(&self, statement: Statement) -> Result<Option<QueryResult>, DbErr> {
        let connections = self.connections().await?;
        self.in_time(&connections, connections.query_one_raw(statement)).await
    }

    async fn query_all_raw(&self, statement: Statement) -> Result<Vec<QueryResult>, DbErr> {
        let connections = self.connections().await?;
        self.in_time(&connections, connections.query_all_raw(statement)).await
    }
}

#[async_trait]
impl ConnectionTrait for Transaction {
    fn get_database_backend(&self) -> DbBackend {
        self.inner.get_database_backend()
    }

    async fn execute_raw(&self, statement: Statement) -> Result<ExecResult, DbErr> {
        self.pool.in_time(&self.connections, self.inner.execute_raw(statement)).await
    }

    async fn execute_unprepared(&self, sql: &str) -> Result<ExecResult, DbErr> {
        self.pool.in_time(&self.connections, self.inner.execute_unprepared(sql)).await
    }

    async fn query_one_raw(&self, statement: Statement) -> Result<Option<QueryResult>, DbErr> {
        self.pool.in_time(&self.connections, self.inner.query_one_raw(statement)).await
    }

    async fn query_all_raw(&self, statement: Statement) -> Result<Vec<QueryResult>, DbErr> {
        self.pool.in_time(&self.connections, self.inner.query_all_raw(statement)).await
    }
}
