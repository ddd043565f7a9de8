//! Typed messages over NATS. All but modules are JSON, and each is delivered at most once, so whoever sends one
//! must be able to do without it.

mod connect;
mod subject;

use std::{
    marker::PhantomData,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use async_nats::{Client, RequestErrorKind, StatusCode, Subscriber, connection::State};
use futures::StreamExt;
use kob_protocol::ErrorCode;
use serde::{Serialize, de::DeserializeOwned};

pub use self::{connect::Nats, subject::Subject};
use crate::common::{ServerError, ServerResult, internal, require};

/// NATS gives each message to only one of the subscribers in a queue group.
const QUEUE_GROUP: &str = "kob";
const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);

/// This process's connection to NATS.
#[derive(Clone)]
pub struct Bus {
    client: Client,
    /// When the connection was last lost or regained.
    connection_changed_at: Arc<Mutex<Option<Instant>>>,
}

/// Receives messages of type `T`. It lasts through reconnections, until it is dropped.
pub struct Subscription<T> {
    subscriber: Subscriber,
    message_type: PhantomData<fn() -> T>,
}

pub enum Delivery<T> {
    Message(T, ReplyAddress),
    /// NATS says that nobody is subscribed to a request whose replies were to come here.
    NoResponders,
}

pub struct ReplyAddress(Option<async_nats::Subject>);

impl Bus {
    pub fn require_connected(&self) -> ServerResult<()> {
        require(self.client.connection_state() == State::Connected, ErrorCode::ClusterUnavailable)
    }

    /// Whether messages may have been lost in the last `period`.
    pub fn had_outage_within(&self, period: Duration) -> bool {
        let changed_at = *self.connection_changed_at.lock().unwrap_or_else(PoisonError::into_inner);
        self.require_connected().is_err()
            || changed_at.is_some_and(|moment| moment.elapsed() < period)
    }

    pub async fn publish(&self, to: Subject, message: &impl Serialize) -> ServerResult<()> {
        self.client.publish(to.to_string(), self.encode(message)?.into()).await.map_err(unavailable)
    }

    pub async fn publish_bytes(&self, to: Subject, bytes: Vec<u8>) -> ServerResult<()> {
        self.require_connected()?;
        self.client.publish(to.to_string(), bytes.into()).await.map_err(unavailable)
    }

    /// For a request that has more than one reply. The sender has subscribed to `reply_to`.
    pub async fn publish_with_reply(
        &self,
        to: Subject,
        reply_to: Subject,
        message: &impl Serialize,
    ) -> ServerResult<()> {
        let payload = self.encode(message)?.into();
        let sent = self.client.publish_with_reply(to.to_string(), reply_to.to_string(), payload);
        sent.await.map_err(unavailable)
    }

    /// Asks a yes-or-no question. If nobody is subscribed, the answer is no.
    pub async fn request(&self, to: Subject, message: &impl Serialize) -> ServerResult<bool> {
        match self.client.request(to.to_string(), self.encode(message)?.into()).await {
            Ok(answer) => serde_json::from_slice(&answer.payload).map_err(internal),
            Err(error) if error.kind() == RequestErrorKind::NoResponders => Ok(false),
            Err(error) => Err(unavailable(error)),
        }
    }

    /// If the reply is lost, the request times out.
    pub async fn reply(&self, to: &ReplyAddress, message: &impl Serialize) {
        if let (Some(to), Ok(message)) = (&to.0, self.encode(message)) {
            _ = self.client.publish(to.clone(), message.into()).await;
        }
    }

    pub async fn subscribe<T>(&self, subject: Subject) -> ServerResult<Subscription<T>> {
        self.client.subscribe(subject.to_string()).await.map(Subscription::new).map_err(unavailable)
    }

    /// Each message goes to only one of those who subscribe in this way.
    pub async fn queue_subscribe<T>(&self, subject: Subject) -> ServerResult<Subscription<T>> {
        let subscriber =
            self.client.queue_subscribe(subject.to_string(), QUEUE_GROUP.to_owned()).await;
        subscriber.map(Subscription::new).map_err(unavailable)
    }

    /// The same, but the subscription ends after one message.
    pub async fn queue_subscribe_once<T>(&self, subject: Subject) -> ServerResult<Subscription<T>> {
        let mut subscription = self.queue_subscribe(subject).await?;
        subscription.subscriber.unsubscribe_after(1).await.map_err(unavailable)?;
        Ok(subscription)
    }

    /// Sends what is still buffered, before the process ends.
    pub async fn flush(&self) {
        _ = tokio::time::timeout(FLUSH_TIMEOUT, self.client.flush()).await;
    }

    /// It fails during an outage. The NATS client would buffer the message, and send it when stale.
    fn encode(&self, message: &impl Serialize) -> ServerResult<Vec<u8>> {
        self.require_connected()?;
        serde_json::to_vec(message).map_err(internal)
    }
}

impl<T> Subscription<T> {
    fn new(subscriber: Subscriber) -> Self {
        Self { subscriber, message_type: PhantomData }
    }
}

impl Subscription<Vec<u8>> {
    /// What [`Bus::publish_bytes`] has sent.
    pub async fn next_bytes(&mut self) -> Option<Vec<u8>> {
        Some(self.subscriber.next().await?.payload.into())
    }
}

impl<T: DeserializeOwned> Subscription<T> {
    /// `None` once the subscription has ended. It is cancel-safe.
    pub async fn delivery(&mut self) -> Option<Delivery<T>> {
        loop {
            let message = self.subscriber.next().await?;
            if message.status == Some(StatusCode::NO_RESPONDERS) {
                return Some(Delivery::NoResponders);
            }
            match serde_json::from_slice(&message.payload) {
                Ok(body) => return Some(Delivery::Message(body, ReplyAddress(message.reply))),
                Err(_) => tracing::warn!(subject = %message.subject, "a message cannot be read"),
            }
        }
    }

    pub async fn next(&mut self) -> Option<(T, ReplyAddress)> {
        loop {
            if let Delivery::Message(body, sender) = self.delivery().await? {
                return Some((body, sender));
            }
        }
    }
}

fn unavailable(cause: impl std::fmt::Display) -> ServerError {
    tracing::warn!(cause = cause.to_string(), "NATS failed");
    ErrorCode::ClusterUnavailable.into()
}
