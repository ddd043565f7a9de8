//! How far each live game has got. A turn is written here before anyone is shown it.
//!
//! A write that waits for the disk takes longer than a turn may be late. So these have a connection
//! of their own, and wait only for the operating system, which is enough to outlast the process. A
//! SQLite file that is written in that way can be damaged by a power cut, so it is not the site's.

use std::{
    collections::HashSet,
    fs::{self, File},
    os::unix::fs::OpenOptionsExt,
    path::{Path, PathBuf},
};

use anyhow::Context;
use sea_orm::{
    ConnectOptions, ConnectionTrait, DatabaseConnection, DbErr, Statement, Value,
    sqlx::sqlite::{SqliteJournalMode, SqliteLockingMode, SqliteSynchronous},
};

use crate::{
    Database, StoreResult,
    error::{driver_error, readable_error},
};

/// On PostgreSQL a migration makes the same table.
const SQLITE_TABLE: &str = "CREATE TABLE IF NOT EXISTS game_progress
    (game_key INTEGER PRIMARY KEY, epoch INTEGER NOT NULL, checkpoint TEXT NOT NULL)";

pub struct Progress {
    pub game_key: i64,
    /// It rises each time that the game gets a new host. A write from a lower one is refused.
    pub epoch: u32,
    pub checkpoint: String,
}

#[derive(Clone)]
pub struct ProgressStore(DatabaseConnection);

impl ProgressStore {
    /// The caller holds the database's lock, and has migrated it.
    pub async fn open(database: &Database) -> anyhow::Result<Self> {
        let connection = match database {
            Database::Sqlite(site) => open_or_replace(site).await,
            Database::Postgres { .. } => {
                let mut options = database.options(1);
                options.map_sqlx_postgres_opts(|session| {
                    session.options([("synchronous_commit", "off")])
                });
                sea_orm::Database::connect(options).await.map_err(readable_error)
            }
        };
        Ok(Self(connection.context("cannot open the record of live games")?))
    }

    /// Shuts out the game's earlier hosts, and gives the last checkpoint that they wrote, which is
    /// empty if there is none. `None` if a later host has claimed the game.
    pub async fn claim(&self, game_key: i64, epoch: u32) -> StoreResult<Option<String>> {
        let claim = "INSERT INTO game_progress VALUES ($1, $2, '')
            ON CONFLICT (game_key) DO UPDATE SET epoch = excluded.epoch
            WHERE game_progress.epoch <= excluded.epoch RETURNING checkpoint";
        let values = vec![game_key.into(), i64::from(epoch).into()];
        let row = self.0.query_one_raw(self.statement(claim, values)).await?;
        Ok(row.map(|row| row.try_get_by_index(0)).transpose()?)
    }

    /// Writes several games in one statement. It gives the keys of those that were written, which
    /// leaves out a game that has been removed, or claimed by a later host.
    pub async fn save(&self, batch: Vec<Progress>) -> StoreResult<HashSet<i64>> {
        let row = |index| format!("(${}, ${}, ${})", 3 * index + 1, 3 * index + 2, 3 * index + 3);
        let rows = (0..batch.len()).map(row).collect::<Vec<_>>().join(", ");
        let update = format!(
            "WITH batch (new_key, new_epoch, new_checkpoint) AS (VALUES {rows})
             UPDATE game_progress SET epoch = new_epoch, checkpoint = new_checkpoint FROM batch
             WHERE game_key = new_key AND epoch <= new_epoch RETURNING game_key"
        );
        let values = batch.into_iter().flat_map(|progress| -> [Value; 3] {
            [progress.game_key.into(), i64::from(progress.epoch).into(), progress.checkpoint.into()]
        });
        self.keys_from(self.statement(&update, values.collect())).await
    }

    pub async fn game_keys(&self) -> StoreResult<HashSet<i64>> {
        self.keys_from(self.statement("SELECT game_key FROM game_progress", Vec::new())).await
    }

    pub async fn remove(&self, game_key: i64) -> StoreResult<()> {
        let delete = "DELETE FROM game_progress WHERE game_key = $1";
        self.0.execute_raw(self.statement(delete, vec![game_key.into()])).await?;
        Ok(())
    }

    async fn keys_from(&self, query: Statement) -> StoreResult<HashSet<i64>> {
        let rows = self.0.query_all_raw(query).await?;
        Ok(rows.iter().map(|row| row.try_get_by_index(0)).collect::<Result<_, _>>()?)
    }

    fn statement(&self, sql: &str, values: Vec<Value>) -> Statement {
        Statement::from_sql_and_values(self.0.get_database_backend(), sql, values)
    }
}

/// Where a SQLite site keeps them.
fn file_beside(site: &Path) -> PathBuf {
    site.with_added_extension("turns")
}

/// The games that were live then end without a result.
pub(crate) fn remove_file_beside(site: &Path) {
    for suffix in ["", "-wal"] {
        _ = fs::remove_file(format!("{}{suffix}", file_beside(site).display()));
    }
}

/// A damaged file must not keep the site down.
async fn open_or_replace(site: &Path) -> anyhow::Result<DatabaseConnection> {
    match open_sqlite(file_beside(site)).await {
        Ok(Some(connection)) => return Ok(connection),
        Err(error) if !is_damage(&error) => return Err(readable_error(error)),
        Ok(None) | Err(_) => tracing::warn!("the record of live games is damaged, and is replaced"),
    }
    remove_file_beside(site);
    open_sqlite(file_beside(site)).await.map_err(readable_error)?.context("it is damaged")
}

fn is_damage(error: &DbErr) -> bool {
    const SQLITE_CORRUPT: u32 = 11;
    const SQLITE_NOTADB: u32 = 26;
    let code = driver_error(error)
        .and_then(|cause| cause.as_database_error()?.code()?.parse::<u32>().ok());
    // An extended code has the primary one in its low byte.
    code.is_some_and(|code| matches!(code & 0xff, SQLITE_CORRUPT | SQLITE_NOTADB))
}

/// `None` if it fails SQLite's check.
async fn open_sqlite(path: PathBuf) -> Result<Option<DatabaseConnection>, DbErr> {
    // It holds the games' seeds, which are secret. This fails harmlessly if the file exists.
    _ = File::options().write(true).create_new(true).mode(0o600).open(&path);
    let mut options = ConnectOptions::new("sqlite://turns");
    options.max_connections(1).idle_timeout(None).max_lifetime(None).test_before_acquire(false);
    options.sqlx_logging(false).record_stmt_in_spans(false).map_sqlx_sqlite_opts(move |sqlite| {
        sqlite
            .filename(&path)
            .locking_mode(SqliteLockingMode::Exclusive)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Off)
    });
    let connection = sea_orm::Database::connect(options).await?;
    let check = Statement::from_string(connection.get_database_backend(), "PRAGMA quick_check");
    let verdict = connection.query_one_raw(check).await?;
    let verdict: Option<String> = verdict.map(|row| row.try_get_by_index(0)).transpose()?;
    if verdict.as_deref() != Some("ok") {
        connection.close().await?;
        return Ok(None);
    }
    connection.execute_unprepared(SQLITE_TABLE).await?;
    Ok(Some(connection))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::database::test_database::TestDatabase;

    fn progress(game_key: i64, epoch: u32, checkpoint: &str) -> Progress {
        Progress { game_key, epoch, checkpoint: checkpoint.to_owned() }
    }

    #[tokio::test]
    async fn a_host_that_has_been_replaced_can_write_nothing() {
        let site = TestDatabase::new().await;
        site.open().await;
        let store = ProgressStore::open(&site.database).await.unwrap();
        for game in [1, 2] {
            assert_eq!(store.claim(game, 0).await.unwrap().as_deref(), Some(""));
        }
        let saved = store.save(vec![progress(1, 0, "first"), progress(2, 0, "other")]).await;
        assert_eq!(saved.unwrap(), HashSet::from([1, 2]));

        assert_eq!(store.claim(1, 1).await.unwrap().as_deref(), Some("first"));
        let saved = store.save(vec![progress(1, 0, "late"), progress(2, 0, "on")]).await;
        assert_eq!(saved.unwrap(), HashSet::from([2]));
        assert_eq!(store.claim(1, 0).await.unwrap(), None);
        assert_eq!(store.claim(1, 2).await.unwrap().as_deref(), Some("first"));

        store.remove(1).await.unwrap();
        assert!(store.save(vec![progress(1, 0, "later")]).await.unwrap().is_empty());
        assert_eq!(store.game_keys().await.unwrap(), HashSet::from([2]));
    }

    #[tokio::test]
    async fn a_damaged_file_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("kob.sqlite.turns"), [7; 9000]).unwrap();
        let site = Database::Sqlite(folder.path().join("kob.sqlite"));
        let store = ProgressStore::open(&site).await.unwrap();
        assert_eq!(store.claim(1, 0).await.unwrap().as_deref(), Some(""));
    }
}
