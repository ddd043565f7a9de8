//! How far each live game has got. A turn is written here before anyone is shown it.
//!
//! A write that waits for the disk takes longer than a turn may be late. So these wait only for the
//! operating system, which is enough to outlast the process.

mod file;
mod table;

use std::{
    collections::HashSet,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use self::{file::ProgressFile, table::ProgressTable};
use crate::{Database, DatabaseLock, StoreResult};

#[derive(Serialize, Deserialize)]
pub struct Progress {
    pub game_key: i64,
    /// It rises each time that the game gets a new host. A write from a lower one is refused.
    pub epoch: u32,
    pub checkpoint: String,
}

#[derive(Clone)]
pub struct ProgressStore(Place);

#[derive(Clone)]
enum Place {
    BesideSqlite(Arc<Mutex<ProgressFile>>),
    InPostgres(ProgressTable),
}

impl ProgressStore {
    /// The caller holds the database's lock, and has migrated it.
    pub async fn open(database: &Database) -> anyhow::Result<Self> {
        const FAILED: &str = "cannot open the record of live games";
        Ok(Self(match database {
            Database::Sqlite(site) => {
                Place::BesideSqlite(Arc::new(Mutex::new(ProgressFile::open(site).context(FAILED)?)))
            }
            Database::Postgres { .. } => {
                Place::InPostgres(ProgressTable::open(database).await.context(FAILED)?)
            }
        }))
    }

    /// It then writes only while `lock` is sure to be held.
    pub fn under(self, lock: &DatabaseLock) -> Self {
        match self.0 {
            Place::InPostgres(table) => Self(Place::InPostgres(table.requiring(lock.lease()))),
            Place::BesideSqlite(_) => self,
        }
    }

    /// Shuts out the game's earlier hosts, and gives the last checkpoint that they wrote, which is
    /// empty if there is none. `None` if a later host has claimed the game.
    pub async fn claim(&self, game_key: i64, epoch: u32) -> StoreResult<Option<String>> {
        match &self.0 {
            Place::BesideSqlite(file) => Ok(lock(file).claim(game_key, epoch)),
            Place::InPostgres(table) => table.claim(game_key, epoch).await,
        }
    }

    /// Writes several games at once. It gives the keys of those that were written, which leaves out a
    /// game that has been removed, or claimed by a later host.
    pub async fn save(&self, batch: Vec<Progress>) -> StoreResult<HashSet<i64>> {
        match &self.0 {
            Place::BesideSqlite(file) => lock(file).save(batch),
            Place::InPostgres(table) => table.save(batch).await,
        }
    }

    pub async fn game_keys(&self) -> StoreResult<HashSet<i64>> {
        match &self.0 {
            Place::BesideSqlite(file) => Ok(lock(file).game_keys()),
            Place::InPostgres(table) => table.game_keys().await,
        }
    }

    /// For a game that is over. It may be listed again after a restart.
    pub async fn remove(&self, game_key: i64) -> StoreResult<()> {
        match &self.0 {
            Place::BesideSqlite(file) => lock(file).remove(game_key),
            Place::InPostgres(table) => table.remove(game_key).await,
        }
    }
}

/// The games that were live on a SQLite site then end without a result.
pub(crate) fn remove_file_beside(site: &Path) {
    _ = std::fs::remove_file(file::path_beside(site));
}

fn lock(file: &Mutex<ProgressFile>) -> MutexGuard<'_, ProgressFile> {
    file.lock().unwrap_or_else(PoisonError::into_inner)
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
}
