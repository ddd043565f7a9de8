//! The sending side of one socket.

use std::sync::{
    Arc, Mutex, MutexGuard, PoisonError,
    atomic::{AtomicU64, Ordering},
};

use kob_protocol::{ApiError, FromServer, SessionId, UserId};
use serde::{Deserialize, Serialize};
use tokio::{
    sync::{Notify, mpsc},
    time::Instant,
};

use crate::access::Who;

/// More than a whole game's turns. A client that falls further behind is dropped, and catches up
/// when it reconnects.
const OUTBOX_CAPACITY: usize = 256;

/// Unique in its process.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SocketId(u64);

pub enum Outgoing {
    Text(Arc<str>),
    Ping,
    /// Closes the socket, saying that the server is stopping.
    GoingAway,
}

/// Whether a socket's person can see what it receives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sight {
    /// A client that says nothing is taken for a program, and counts as looking.
    Unstated,
    Visible,
    Hidden,
}

impl From<Option<bool>> for Sight {
    fn from(is_visible: Option<bool>) -> Self {
        match is_visible {
            None => Self::Unstated,
            Some(true) => Self::Visible,
            Some(false) => Self::Hidden,
        }
    }
}

/// A handle to one socket. Messages go into its outbox, so a slow reader holds up no sender.
#[derive(Clone)]
pub struct Client(Arc<Shared>);

struct Shared {
    id: SocketId,
    who: Who,
    session: Option<SessionId>,
    outbox: mpsc::Sender<Outgoing>,
    closed: Notify,
    signs: Mutex<SignsOfLife>,
}

struct SignsOfLife {
    sight: Sight,
    /// When it last sent anything.
    heard_at: Instant,
    /// The same, while it was not hidden. `None` if it has always been hidden.
    looked_at: Option<Instant>,
}

impl PartialEq for Client {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Client {
    /// The caller writes to the socket whatever comes out of the receiver.
    pub fn new(
        who: Who,
        session: Option<SessionId>,
        sight: Sight,
    ) -> (Self, mpsc::Receiver<Outgoing>) {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let (outbox, to_send) = mpsc::channel(OUTBOX_CAPACITY);
        let heard_at = Instant::now();
        let looked_at = (sight != Sight::Hidden).then_some(heard_at);
        let shared = Shared {
            id: SocketId(NEXT_ID.fetch_add(1, Ordering::Relaxed)),
            who,
            session,
            outbox,
            closed: Notify::new(),
            signs: Mutex::new(SignsOfLife { sight, heard_at, looked_at }),
        };
        (Self(Arc::new(shared)), to_send)
    }

    pub fn id(&self) -> SocketId {
        self.0.id
    }

    pub fn who(&self) -> Who {
        self.0.who
    }

    pub fn session(&self) -> Option<SessionId> {
        self.0.session
    }

    pub fn user(&self) -> Option<UserId> {
        self.who().user()
    }

    pub fn send(&self, message: &FromServer) {
        Self::send_to_all([self], message);
    }

    /// The message is serialised only once.
    pub fn send_to_all<'a>(clients: impl IntoIterator<Item = &'a Self>, message: &FromServer) {
        let text = Arc::<str>::from(serde_json::to_string(message).unwrap_or_default());
        for client in clients {
            client.push(Outgoing::Text(text.clone()));
        }
    }

    pub fn send_error(&self, error: impl Into<ApiError>) {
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
        self.0.closed.notify_one();
    }

    /// Finishes when the client is to be closed, as it is when it falls too far behind.
    pub async fn closed(&self) {
        self.0.closed.notified().await;
    }

    pub fn sight(&self) -> Sight {
        self.signs().sight
    }

    pub fn heard_at(&self) -> Instant {
        self.signs().heard_at
    }

    pub fn looked_at(&self) -> Option<Instant> {
        self.signs().looked_at
    }

    pub fn mark_heard(&self) {
        self.mark_heard_with(self.sight());
    }

    /// Someone who has just looked away was looking until now.
    pub fn mark_heard_with(&self, sight: Sight) {
        let mut signs = self.signs();
        signs.heard_at = Instant::now();
        if signs.sight != Sight::Hidden || sight != Sight::Hidden {
            signs.looked_at = Some(signs.heard_at);
        }
        signs.sight = sight;
    }

    fn signs(&self) -> MutexGuard<'_, SignsOfLife> {
        self.0.signs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn a_client_that_stops_reading_is_dropped_and_holds_up_nobody() {
        let (stalled, _unread) = Client::new(Who::Guest(1), None, Sight::Unstated);
        let (reading, mut inbox) = Client::new(Who::Guest(2), None, Sight::Unstated);
        for _ in 0..=OUTBOX_CAPACITY {
            assert!(stalled.closed().now_or_never().is_none());
            Client::send_to_all([&stalled, &reading], &FromServer::Pong);
            assert!(inbox.try_recv().is_ok());
        }
        assert!(stalled.closed().now_or_never().is_some());
        assert!(reading.closed().now_or_never().is_none());
    }
}
