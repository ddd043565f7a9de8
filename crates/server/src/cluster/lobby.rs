//! A cluster's lobby: each entry is a row of `lobby_entries`, with its key and value as JSON.

use async_trait::async_trait;
use kob_store::LobbyRows;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    common::{ServerResult, internal},
    live::lobby::{EntryStorage, LobbyEntry, LobbyStorage, Timestamp},
};

/// One database transaction. Dropping it rolls back what was written.
pub struct DatabaseLobby(pub LobbyRows);

#[async_trait]
impl<E: LobbyEntry> EntryStorage<E> for DatabaseLobby {
    async fn get(&self, key: &E::Key, now: Timestamp) -> ServerResult<Option<E>> {
        let rows = self.0.find(E::KIND, Some(&to_json(key)?), now.as_micros()).await?;
        rows.first().map(|[_, value]| from_json(value)).transpose()
    }

    async fn all(&self, now: Timestamp) -> ServerResult<Vec<(E::Key, E)>> {
        let rows = self.0.find(E::KIND, None, now.as_micros()).await?;
        rows.iter().map(|[key, value]| Ok((from_json(key)?, from_json(value)?))).collect()
    }

    async fn put(&mut self, key: &E::Key, entry: &E, expires_at: Timestamp) -> ServerResult<()> {
        Ok(self.0.put(E::KIND, to_json(key)?, to_json(entry)?, expires_at.as_micros()).await?)
    }

    async fn remove(&mut self, key: &E::Key) -> ServerResult<()> {
        Ok(self.0.remove(E::KIND, to_json(key)?).await?)
    }
}

#[async_trait]
impl LobbyStorage for DatabaseLobby {
    async fn remove_expired(&mut self, now: Timestamp) -> ServerResult<()> {
        Ok(self.0.remove_expired(now.as_micros()).await?)
    }

    async fn commit(self: Box<Self>) -> ServerResult<()> {
        Ok(self.0.commit().await?)
    }
}

fn to_json(value: &impl Serialize) -> ServerResult<String> {
    serde_json::to_string(value).map_err(internal)
}

fn from_json<T: DeserializeOwned>(json: &str) -> ServerResult<T> {
    serde_json::from_str(json).map_err(internal)
}
