//! NATS may drop any message without saying so. A channel numbers its messages and sends heartbeats,
//! so that like a socket it either delivers everything in order or breaks.

use std::time::Duration;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tokio::time::{Instant, sleep_until};

use crate::{
    cluster::bus::{Bus, Subject, Subscription},
    common::{ServerResult, Timings},
};

/// One end of a two-way channel between nodes. It receives messages of type `In`.
pub struct RelayChannel<In> {
    bus: Bus,
    peer: Subject,
    incoming: Subscription<Numbered<In>>,
    heartbeat: Duration,
    silence: Duration,
    sent: u64,
    received: u64,
    sent_at: Instant,
    received_at: Instant,
}

#[derive(Serialize, Deserialize)]
struct Numbered<T> {
    /// How many messages came before it, not counting heartbeats.
    after: u64,
    /// `None` in a heartbeat.
    body: Option<T>,
}

impl<In: DeserializeOwned> RelayChannel<In> {
    /// The other node opens it with the two addresses swapped.
    pub async fn open(
        bus: &Bus,
        own_address: u64,
        peer_address: u64,
        timings: &Timings,
    ) -> ServerResult<Self> {
        let incoming = bus.subscribe(Subject::Relay(own_address)).await?;
        Ok(Self {
            bus: bus.clone(),
            peer: Subject::Relay(peer_address),
            incoming,
            heartbeat: timings.relay_heartbeat,
            silence: timings.relay_silence,
            sent: 0,
            received: 0,
            sent_at: Instant::now(),
            received_at: Instant::now(),
        })
    }

    /// If it cannot be sent, the other end finds a gap in the numbers.
    pub async fn send(&mut self, message: impl Serialize) {
        self.publish(Some(message)).await;
        self.sent += 1;
    }

    /// `None` once the channel is broken. It sends heartbeats while it waits, and is cancel-safe.
    pub async fn next(&mut self) -> Option<In> {
        loop {
            tokio::select! {
                biased;
                message = self.incoming.next() => {
                    let (message, _) = message?;
                    if message.after != self.received {
                        return None;
                    }
                    self.received_at = Instant::now();
                    if message.body.is_some() {
                        self.received += 1;
                        return message.body;
                    }
                }
                () = sleep_until(self.received_at + self.silence) => return None,
                () = sleep_until(self.sent_at + self.heartbeat) => self.publish(None::<()>).await,
            }
        }
    }

    async fn publish(&mut self, body: Option<impl Serialize>) {
        _ = self.bus.publish(self.peer, &Numbered { after: self.sent, body }).await;
        self.sent_at = Instant::now();
    }
}
