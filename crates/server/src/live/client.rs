use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicU64, Ordering},
};

use kob_protocol::{ApiError, FromServer, UserId};
use serde::{Deserialize, Serialize};
use tokio::{
    sync::{Notify, mpsc},
    time::Instant,
};
use tungstenite::Utf8Bytes;

use crate::access::Who;

/// More than a whole game's turns. A client that falls further behind is dropped, and catches up
/// when it reconnects.
const OUTBOX: usize = 256;

/// Unique in its process.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SocketId(u64);

pub enum Outgoing {
    Text(Utf8Bytes),
    Ping,
}

/// One socket, as the arena sees it. Nothing here ever waits for the other end.
#[derive(Clone)]
pub struct Client(Arc<Connection>);

struct Connection {
    id: SocketId,
    who: Who,
    outbox: mpsc::Sender<Outgoing>,
    dropped: Notify,
    heard_at: Mutex<Instant>,
}

impl PartialEq for Client {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Client {
    pub fn new(who: Who) -> (Self, mpsc::Receiver<Outgoing>) {
        let (outbox, to_send) = mpsc::channel(OUTBOX);
        static OPENED: AtomicU64 = AtomicU64::new(0);
        let id = SocketId(OPENED.fetch_add(1, Ordering::Relaxed));
        let (dropped, heard_at) = (Notify::new(), Mutex::new(Instant::now()));
        (Self(Arc::new(Connection { id, who, outbox, dropped, heard_at })), to_send)
    }

    pub fn id(&self) -> SocketId {
        self.0.id
    }

    pub fn who(&self) -> Who {
        self.0.who
    }

    pub fn user(&self) -> Option<UserId> {
        match self.who() {
            Who::User(id) => Some(id),
            Who::Guest(_) => None,
        }
    }

    pub fn send(&self, message: &FromServer) {
        Self::send_to_all([self], message);
    }

    pub fn send_to_all<'a>(clients: impl IntoIterator<Item = &'a Self>, message: &FromServer) {
        let text = Utf8Bytes::from(serde_json::to_string(message).unwrap_or_default());
        clients.into_iter().for_each(|client| client.push(Outgoing::Text(text.clone())));
    }

    pub fn refuse(&self, error: impl Into<ApiError>) {
        self.send(&FromServer::Error(error.into()));
    }

    pub fn ping(&self) {
        self.push(Outgoing::Ping);
    }

    pub fn push(&self, frame: Outgoing) {
        if self.0.outbox.try_send(frame).is_err() {
            self.close();
        }
    }

    pub fn close(&self) {
        self.0.dropped.notify_one();
    }

    /// Finishes when the client has fallen too far behind, or is closed.
    pub async fn dropped(&self) {
        self.0.dropped.notified().await;
    }

    pub fn heard_at(&self) -> Instant {
        *self.0.heard_at.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn hear(&self) {
        *self.0.heard_at.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn a_client_that_stops_reading_is_dropped_and_holds_up_nobody() {
        let (stalled, _unread) = Client::new(Who::Guest(1));
        let (reading, mut inbox) = Client::new(Who::Guest(2));
        for _ in 0..=OUTBOX {
            assert!(stalled.dropped().now_or_never().is_none());
            Client::send_to_all([&stalled, &reading], &FromServer::Pong);
            assert!(inbox.try_recv().is_ok());
        }
        assert!(stalled.dropped().now_or_never().is_some());
        assert!(reading.dropped().now_or_never().is_none());
    }
}
