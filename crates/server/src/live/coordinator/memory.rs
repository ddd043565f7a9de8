//! A single server's lobby: a hash map for each kind of entry.

use std::{
    any::{Any, TypeId},
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use async_trait::async_trait;

use crate::{
    common::{ServerResult, internal},
    live::lobby::{EntryStorage, LobbyEntry, LobbyStorage, Timestamp},
};

/// Clones share their entries. A write takes effect at once, and is never rolled back.
#[derive(Clone, Default)]
pub struct MemoryLobby(Arc<Mutex<MapsByType>>);

type MapsByType = HashMap<TypeId, Box<dyn AnyEntryMap>>;
type EntryMap<E> = HashMap<<E as LobbyEntry>::Key, Stored<E>>;

struct Stored<E> {
    entry: E,
    expires_at: Timestamp,
}

/// An [`EntryMap`] of any kind.
trait AnyEntryMap: Any + Send {
    fn remove_expired(&mut self, now: Timestamp);
}

impl<E: LobbyEntry> AnyEntryMap for EntryMap<E> {
    fn remove_expired(&mut self, now: Timestamp) {
        self.retain(|_, stored| now < stored.expires_at);
    }
}

impl MemoryLobby {
    fn maps(&self) -> MutexGuard<'_, MapsByType> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_map<E: LobbyEntry, T>(
        &self,
        work: impl FnOnce(&mut EntryMap<E>) -> T,
    ) -> ServerResult<T> {
        let mut maps = self.maps();
        let map = maps.entry(TypeId::of::<E>()).or_insert_with(|| Box::new(EntryMap::<E>::new()));
        let map: &mut dyn Any = map.as_mut();
        map.downcast_mut().map(work).ok_or_else(|| internal("a lobby map has the wrong type"))
    }
}

#[async_trait]
impl<E: LobbyEntry> EntryStorage<E> for MemoryLobby {
    async fn get(&self, key: &E::Key, now: Timestamp) -> ServerResult<Option<E>> {
        self.with_map(|map: &mut EntryMap<E>| {
            let stored = map.get(key).filter(|stored| now < stored.expires_at)?;
            Some(stored.entry.clone())
        })
    }

    async fn all(&self, now: Timestamp) -> ServerResult<Vec<(E::Key, E)>> {
        self.with_map(|map: &mut EntryMap<E>| {
            let current = map.iter().filter(|(_, stored)| now < stored.expires_at);
            current.map(|(key, stored)| (key.clone(), stored.entry.clone())).collect()
        })
    }

    async fn put(&mut self, key: &E::Key, entry: &E, expires_at: Timestamp) -> ServerResult<()> {
        self.with_map(|map: &mut EntryMap<E>| {
            map.insert(key.clone(), Stored { entry: entry.clone(), expires_at });
        })
    }

    async fn remove(&mut self, key: &E::Key) -> ServerResult<()> {
        self.with_map(|map: &mut EntryMap<E>| {
            map.remove(key);
        })
    }
}

#[async_trait]
impl LobbyStorage for MemoryLobby {
    async fn remove_expired(&mut self, now: Timestamp) -> ServerResult<()> {
        for map in self.maps().values_mut() {
            map.remove_expired(now);
        }
        Ok(())
    }

    async fn commit(self: Box<Self>) -> ServerResult<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use kob_protocol::GameId;

    use super::*;
    use crate::{
        access::Who,
        live::{lobby::PlayerState, matchmaker::QueueTicket},
    };

    const WHO: Who = Who::Guest(1);

    #[tokio::test]
    async fn kinds_that_share_a_key_are_kept_apart() {
        let now = Timestamp::now();
        let mut lobby = MemoryLobby::default();
        let ticket = QueueTicket { rating: 1500, since: now };
        lobby.put(&WHO, &ticket, Timestamp::NEVER).await.unwrap();
        lobby.put(&WHO, &PlayerState::GameAborted(GameId(7)), Timestamp::NEVER).await.unwrap();
        EntryStorage::<PlayerState>::remove(&mut lobby, &WHO).await.unwrap();

        let state: Option<PlayerState> = lobby.get(&WHO, now).await.unwrap();
        let ticket: Option<QueueTicket> = lobby.get(&WHO, now).await.unwrap();
        assert!(state.is_none());
        assert_eq!(ticket.unwrap().rating, 1500);
    }

    #[tokio::test]
    async fn an_expired_entry_is_hidden_at_once_and_removed_later() {
        let now = Timestamp::now();
        let expiry = now + Duration::from_secs(1);
        let mut lobby = MemoryLobby::default();
        lobby.put(&WHO, &QueueTicket { rating: 1500, since: now }, expiry).await.unwrap();
        let count = async |lobby: &MemoryLobby, at| {
            EntryStorage::<QueueTicket>::all(lobby, at).await.unwrap().len()
        };

        assert_eq!(count(&lobby, expiry).await, 0);
        assert_eq!(count(&lobby, now).await, 1);
        LobbyStorage::remove_expired(&mut lobby, expiry).await.unwrap();
        assert_eq!(count(&lobby, now).await, 0);
    }
}
