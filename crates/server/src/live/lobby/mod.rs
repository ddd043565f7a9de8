//! Who is waiting for what, and who plays where: all that the nodes of a cluster must agree on.
//!
//! The lobby is a small key-value store under one lock, and the coordinator decides where it is
//! kept. `storage` lists the kinds of entry. People's states change only in a [`LobbyTransaction`].

mod challenges;
mod participant;
mod player_state;
mod queue;
mod rematches;
mod seating;
mod storage;
mod sync;
mod timestamp;
mod transaction;

use std::{sync::Arc, time::Duration};

use kob_protocol::ErrorCode;
use tokio::{
    sync::{Mutex, MutexGuard},
    time::timeout,
};

pub use self::{
    participant::Participant,
    player_state::PlayerState,
    seating::{GameLocation, GameSetup, GameTaskId, ListedGame},
    storage::{EntryStorage, LobbyEntry, LobbyStorage},
    timestamp::Timestamp,
    transaction::LobbyTransaction,
};
use super::coordinator::Coordinator;
use crate::common::ServerResult;

pub struct Lobby {
    coordinator: Arc<dyn Coordinator>,
    /// Readers take it too, so that this node tells its sockets of changes in the order they happened.
    lock: Mutex<()>,
    lock_timeout: Duration,
}

/// Holds the lobby's lock, and gives access to its entries. Make every check before the first
/// write: a single server's lobby cannot roll back what is not committed.
pub struct LobbyGuard<'a> {
    storage: Box<dyn LobbyStorage>,
    lock: MutexGuard<'a, ()>,
}

impl Lobby {
    pub fn new(coordinator: Arc<dyn Coordinator>, lock_timeout: Duration) -> Self {
        Self { coordinator, lock: Mutex::default(), lock_timeout }
    }

    /// It does not hold up other nodes, which may be writing meanwhile.
    pub async fn read(&self) -> ServerResult<LobbyGuard<'_>> {
        let lock = self.lock().await?;
        Ok(LobbyGuard { storage: self.coordinator.read_lobby().await?, lock })
    }

    async fn edit(&self) -> ServerResult<LobbyGuard<'_>> {
        let lock = self.lock().await?;
        Ok(LobbyGuard { storage: self.coordinator.edit_lobby().await?, lock })
    }

    async fn lock(&self) -> ServerResult<MutexGuard<'_, ()>> {
        let lock = timeout(self.lock_timeout, self.lock.lock()).await;
        Ok(lock.map_err(|_| ErrorCode::DatabaseUnavailable)?)
    }
}

impl<'a> LobbyGuard<'a> {
    pub async fn get<E: LobbyEntry>(&self, key: &E::Key) -> ServerResult<Option<E>>
    where
        dyn LobbyStorage: EntryStorage<E>,
    {
        EntryStorage::<E>::get(&*self.storage, key, Timestamp::now()).await
    }

    pub async fn all<E: LobbyEntry>(&self) -> ServerResult<Vec<(E::Key, E)>>
    where
        dyn LobbyStorage: EntryStorage<E>,
    {
        EntryStorage::<E>::all(&*self.storage, Timestamp::now()).await
    }

    async fn put<E: LobbyEntry>(&mut self, key: &E::Key, entry: &E) -> ServerResult<()>
    where
        dyn LobbyStorage: EntryStorage<E>,
    {
        EntryStorage::<E>::put(&mut *self.storage, key, entry, entry.expires_at()).await
    }

    async fn remove<E: LobbyEntry>(&mut self, key: &E::Key) -> ServerResult<()>
    where
        dyn LobbyStorage: EntryStorage<E>,
    {
        EntryStorage::<E>::remove(&mut *self.storage, key).await
    }

    /// Gives back this node's lock, so that the caller can tell its sockets before anyone else does.
    async fn commit(self) -> ServerResult<MutexGuard<'a, ()>> {
        self.storage.commit().await?;
        Ok(self.lock)
    }
}
