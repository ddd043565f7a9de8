//! Who is waiting for what, and who sits where: all that the nodes of a cluster must agree on. It is
//! a set of typed entries under one lock, in memory for a single server and else in PostgreSQL.

mod moment;

use std::{collections::HashMap, sync::Arc, time::Duration};

use kob_protocol::ErrorCode;
use kob_store::{LobbyRows, Store};
use serde::{Serialize, de::DeserializeOwned};
use tokio::{
    sync::{Mutex, OwnedMutexGuard},
    time::timeout,
};

pub use self::moment::Moment;
use crate::common::{ServerResult, internal};

/// While the database is down, each who holds the lock takes seconds to fail.
const PATIENCE: Duration = Duration::from_secs(10);

pub trait Entry: Serialize + DeserializeOwned + Sync {
    const KIND: &'static str;
    type Key: Serialize + DeserializeOwned + Sync;

    fn expires_at(&self) -> Moment {
        Moment::NEVER
    }
}

/// By kind, and then by key.
type Memory = HashMap<&'static str, HashMap<String, (String, Moment)>>;

#[derive(Clone)]
pub struct Lobby {
    memory: Arc<Mutex<Memory>>,
    shared_in: Option<Store>,
}

/// A turn at the lobby. A process has one at a time, so what it tells people comes in order. Check
/// before writing: only the database undoes what is not committed.
pub struct Entries {
    memory: OwnedMutexGuard<Memory>,
    rows: Option<LobbyRows>,
}

impl Lobby {
    pub fn new(shared_in: Option<Store>) -> Self {
        Self { memory: Arc::default(), shared_in }
    }

    pub async fn edit(&self) -> ServerResult<Entries> {
        let mut entries = self.take_turn().await?;
        if let Some(store) = &self.shared_in {
            entries.rows = Some(store.edit_lobby().await?);
        }
        Ok(entries)
    }

    /// It does not hold up other nodes, which may be writing meanwhile.
    pub async fn read(&self) -> ServerResult<Entries> {
        let mut entries = self.take_turn().await?;
        if let Some(store) = &self.shared_in {
            entries.rows = Some(store.read_lobby().await?);
        }
        Ok(entries)
    }

    async fn take_turn(&self) -> ServerResult<Entries> {
        let memory = timeout(PATIENCE, self.memory.clone().lock_owned()).await;
        Ok(Entries { memory: memory.map_err(|_| ErrorCode::DatabaseUnavailable)?, rows: None })
    }
}

impl Entries {
    pub async fn get<E: Entry>(&self, key: &E::Key) -> ServerResult<Option<E>> {
        let (key, now) = (to_json(key)?, Moment::now());
        let Some(rows) = &self.rows else {
            let found = self.memory.get(E::KIND).and_then(|entries| entries.get(&key));
            let found = found.filter(|&&(_, expires_at)| now < expires_at);
            return found.map(|(value, _)| from_json(value)).transpose();
        };
        let found = rows.find(E::KIND, Some(&key), now.0).await?;
        found.first().map(|[_, value]| from_json(value)).transpose()
    }

    pub async fn all<E: Entry>(&self) -> ServerResult<Vec<(E::Key, E)>> {
        let read = |key: &str, value: &str| Ok((from_json(key)?, from_json(value)?));
        let now = Moment::now();
        let Some(rows) = &self.rows else {
            let entries = self.memory.get(E::KIND).into_iter().flatten();
            let entries = entries.filter(|&(_, &(_, expires_at))| now < expires_at);
            return entries.map(|(key, (value, _))| read(key, value)).collect();
        };
        rows.find(E::KIND, None, now.0).await?.iter().map(|[key, value]| read(key, value)).collect()
    }

    pub async fn put<E: Entry>(&mut self, key: &E::Key, entry: &E) -> ServerResult<()> {
        let (key, value, expires_at) = (to_json(key)?, to_json(entry)?, entry.expires_at());
        match &self.rows {
            Some(rows) => rows.put(E::KIND, key, value, expires_at.0).await?,
            None => _ = self.memory.entry(E::KIND).or_default().insert(key, (value, expires_at)),
        }
        Ok(())
    }

    pub async fn remove<E: Entry>(&mut self, key: &E::Key) -> ServerResult<()> {
        let key = to_json(key)?;
        match &self.rows {
            Some(rows) => rows.remove(E::KIND, key).await?,
            None => _ = self.memory.entry(E::KIND).or_default().remove(&key),
        }
        Ok(())
    }

    /// They are out of sight already. This frees their room.
    pub async fn remove_expired(&mut self) -> ServerResult<()> {
        let now = Moment::now();
        for entries in self.memory.values_mut() {
            entries.retain(|_, &mut (_, expires_at)| now < expires_at);
        }
        match &self.rows {
            Some(rows) => Ok(rows.remove_expired(now.0).await?),
            None => Ok(()),
        }
    }

    /// The turn lasts until the guard is dropped.
    pub async fn commit(self) -> ServerResult<impl Send> {
        if let Some(rows) = self.rows {
            rows.commit().await?;
        }
        Ok(self.memory)
    }
}

fn to_json(value: &impl Serialize) -> ServerResult<String> {
    serde_json::to_string(value).map_err(internal)
}

fn from_json<T: DeserializeOwned>(json: &str) -> ServerResult<T> {
    serde_json::from_str(json).map_err(internal)
}
