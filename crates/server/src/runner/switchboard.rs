//! Reaches a remote bot's socket, on whichever node it is.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use async_trait::async_trait;
use kob_protocol::{ErrorCode, ToRemoteBot};
use kob_rules::{Direction, Memory};
use kob_store::ConnectionId;
use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, oneshot};

use crate::common::ServerResult;

/// How many calls may wait for one socket. One that has stopped reading then misses the rest.
const CALLS_WAITING: usize = 256;

/// A single server has a [`LocalSwitchboard`], and the implementation for several nodes is in `cluster`.
#[async_trait]
pub trait Switchboard: Send + Sync {
    /// Gives the calls for a socket, until the receiver is dropped.
    async fn listen(&self, connection: ConnectionId) -> ServerResult<mpsc::Receiver<RemoteCall>>;

    /// `None` if there is no such socket, or it closes without an answer. It may wait for ever.
    async fn ask(&self, connection: ConnectionId, request: RemoteRequest) -> Option<RemoteMove>;

    /// For a request that has no answer. It may be lost.
    async fn tell(&self, connection: ConnectionId, request: RemoteRequest);

    /// False while there is no web node at which a bot could connect.
    async fn takes_sockets(&self) -> bool;

    /// Whether calls may have been lost in the last `period`, through no fault of a bot's.
    fn had_outage_within(&self, period: Duration) -> bool;
}

#[derive(Clone, Serialize, Deserialize)]
pub enum RemoteRequest {
    Move { position: String, memory: Memory },
    Tell(ToRemoteBot),
    Close(ErrorCode),
}

/// `None` for a forfeit.
#[derive(Serialize, Deserialize)]
pub struct RemoteMove(pub Option<(Direction, Memory)>);

pub struct RemoteCall {
    pub request: RemoteRequest,
    pub reply: oneshot::Sender<RemoteMove>,
}

impl RemoteCall {
    /// Puts a request in a socket's queue, and gives where its answer will come.
    pub fn make(
        request: RemoteRequest,
        socket: &mpsc::Sender<Self>,
    ) -> oneshot::Receiver<RemoteMove> {
        let (reply, answer) = oneshot::channel();
        _ = socket.try_send(Self { request, reply });
        answer
    }
}

#[derive(Default)]
pub struct LocalSwitchboard(Mutex<HashMap<ConnectionId, mpsc::Sender<RemoteCall>>>);

impl LocalSwitchboard {
    fn sockets(&self) -> MutexGuard<'_, HashMap<ConnectionId, mpsc::Sender<RemoteCall>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` if that socket is not in this process.
    pub fn socket(&self, connection: ConnectionId) -> Option<mpsc::Sender<RemoteCall>> {
        self.sockets().get(&connection).cloned()
    }

    fn call(
        &self,
        connection: ConnectionId,
        request: RemoteRequest,
    ) -> Option<oneshot::Receiver<RemoteMove>> {
        Some(RemoteCall::make(request, &self.socket(connection)?))
    }
}

#[async_trait]
impl Switchboard for LocalSwitchboard {
    async fn listen(&self, connection: ConnectionId) -> ServerResult<mpsc::Receiver<RemoteCall>> {
        let (socket, calls) = mpsc::channel(CALLS_WAITING);
        let mut sockets = self.sockets();
        sockets.retain(|_, socket| !socket.is_closed());
        sockets.insert(connection, socket);
        Ok(calls)
    }

    async fn ask(&self, connection: ConnectionId, request: RemoteRequest) -> Option<RemoteMove> {
        self.call(connection, request)?.await.ok()
    }

    async fn tell(&self, connection: ConnectionId, request: RemoteRequest) {
        self.call(connection, request);
    }

    async fn takes_sockets(&self) -> bool {
        true
    }

    fn had_outage_within(&self, _: Duration) -> bool {
        false
    }
}
