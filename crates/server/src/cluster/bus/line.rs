//! A conversation between two processes that loses nothing, or else breaks, as a socket would.

use std::time::Duration;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tokio::time::{Instant, sleep_until};

use super::{Bus, Inbox, Subject};
use crate::common::ServerResult;

const HEARTBEAT: Duration = Duration::from_secs(1);
const SILENCE: Duration = Duration::from_secs(3);

pub struct Line<In> {
    bus: Bus,
    far_end: Subject,
    inbox: Inbox<Numbered<In>>,
    sent: u64,
    received: u64,
    spoke_at: Instant,
    heard_at: Instant,
}

#[derive(Serialize, Deserialize)]
struct Numbered<T> {
    /// How many messages came before it.
    after: u64,
    /// `None` in a heartbeat.
    body: Option<T>,
}

impl<In: DeserializeOwned> Line<In> {
    /// The other process opens it with the two ends swapped.
    pub async fn open(bus: &Bus, near_end: u64, far_end: u64) -> ServerResult<Self> {
        let (inbox, now) = (bus.listen(Subject::Line(near_end)).await?, Instant::now());
        let (bus, far_end) = (bus.clone(), Subject::Line(far_end));
        Ok(Self { bus, far_end, inbox, sent: 0, received: 0, spoke_at: now, heard_at: now })
    }

    /// If it cannot be sent, the other end finds a gap in the numbers.
    pub async fn send(&mut self, message: impl Serialize) {
        self.speak(Some(message)).await;
        self.sent += 1;
    }

    /// `None` once the line is broken. It beats while it waits, and loses nothing if it is dropped.
    pub async fn next(&mut self) -> Option<In> {
        loop {
            tokio::select! {
                biased;
                message = self.inbox.next() => {
                    let (message, _) = message.filter(|(message, _)| message.after == self.received)?;
                    self.heard_at = Instant::now();
                    if message.body.is_some() {
                        self.received += 1;
                        return message.body;
                    }
                }
                () = sleep_until(self.heard_at + SILENCE) => return None,
                () = sleep_until(self.spoke_at + HEARTBEAT) => self.speak(None::<()>).await,
            }
        }
    }

    async fn speak(&mut self, body: Option<impl Serialize>) {
        _ = self.bus.send(self.far_end, &Numbered { after: self.sent, body }).await;
        self.spoke_at = Instant::now();
    }
}
