//! Typed messages over NATS. They are JSON, and each is delivered at most once, so whoever sends one
//! must be able to do without it.

mod bell;
mod connect;
mod line;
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

pub use self::{bell::Bell, connect::Nats, line::Line, subject::Subject};
use crate::common::{ServerError, ServerResult, internal, require};

/// All who share a subject's work are in this queue group.
const GROUP: &str = "kob";

#[derive(Clone)]
pub struct Bus {
    client: Client,
    /// When the connection was last lost or regained.
    cut_at: Arc<Mutex<Option<Instant>>>,
}

/// A subscription. It lasts through reconnections, until it is dropped.
pub struct Inbox<T> {
    subscriber: Subscriber,
    holds: PhantomData<fn() -> T>,
}

pub enum Delivery<T> {
    Message(T, ReturnAddress),
    /// NATS says that nobody listens to a request whose answers were to come here.
    NobodyListens,
}

pub struct ReturnAddress(Option<async_nats::Subject>);

impl Bus {
    pub fn require_connected(&self) -> ServerResult<()> {
        require(self.client.connection_state() == State::Connected, ErrorCode::ClusterUnavailable)
    }

    /// Whether messages may have been lost that lately.
    pub fn was_cut_within(&self, time: Duration) -> bool {
        let cut_at = *self.cut_at.lock().unwrap_or_else(PoisonError::into_inner);
        self.require_connected().is_err() || cut_at.is_some_and(|moment| moment.elapsed() < time)
    }

    pub async fn send(&self, to: Subject, message: &impl Serialize) -> ServerResult<()> {
        self.client.publish(to.to_string(), self.pack(message)?.into()).await.map_err(unavailable)
    }

    /// For a request that has more than one answer. The sender listens at `answers`.
    pub async fn send_from(
        &self,
        answers: Subject,
        to: Subject,
        message: &impl Serialize,
    ) -> ServerResult<()> {
        let (to, answers, message) = (to.to_string(), answers.to_string(), self.pack(message)?);
        self.client.publish_with_reply(to, answers, message.into()).await.map_err(unavailable)
    }

    /// Whether anybody listens and answers yes.
    pub async fn ask(&self, to: Subject, message: &impl Serialize) -> ServerResult<bool> {
        match self.client.request(to.to_string(), self.pack(message)?.into()).await {
            Ok(answer) => serde_json::from_slice(&answer.payload).map_err(internal),
            Err(error) if error.kind() == RequestErrorKind::NoResponders => Ok(false),
            Err(error) => Err(unavailable(error)),
        }
    }

    /// If it is lost, the asker's patience runs out.
    pub async fn answer(&self, to: &ReturnAddress, message: &impl Serialize) {
        if let (Some(to), Ok(message)) = (&to.0, self.pack(message)) {
            _ = self.client.publish(to.clone(), message.into()).await;
        }
    }

    pub async fn listen<T>(&self, subject: Subject) -> ServerResult<Inbox<T>> {
        self.client.subscribe(subject.to_string()).await.map(Inbox::of).map_err(unavailable)
    }

    /// Each message goes to only one of those who share the subject.
    pub async fn share<T>(&self, subject: Subject) -> ServerResult<Inbox<T>> {
        let subscriber = self.client.queue_subscribe(subject.to_string(), GROUP.to_owned()).await;
        subscriber.map(Inbox::of).map_err(unavailable)
    }

    /// Shares a subject for one message. So NATS gives work only to those who are free for it.
    pub async fn take_one<T>(&self, subject: Subject) -> ServerResult<Inbox<T>> {
        let mut inbox = self.share(subject).await?;
        inbox.subscriber.unsubscribe_after(1).await.map_err(unavailable)?;
        Ok(inbox)
    }

    /// Sends what is still buffered, before the process ends.
    pub async fn flush(&self) {
        _ = tokio::time::timeout(Duration::from_secs(1), self.client.flush()).await;
    }

    /// The client would keep messages through an outage, and then send them all, stale.
    fn pack(&self, message: &impl Serialize) -> ServerResult<Vec<u8>> {
        self.require_connected()?;
        serde_json::to_vec(message).map_err(internal)
    }
}

impl<T> Inbox<T> {
    fn of(subscriber: Subscriber) -> Self {
        Self { subscriber, holds: PhantomData }
    }
}

impl<T: DeserializeOwned> Inbox<T> {
    /// `None` once the subscription has ended. Nothing is lost if the future is dropped.
    pub async fn delivery(&mut self) -> Option<Delivery<T>> {
        loop {
            let message = self.subscriber.next().await?;
            if message.status == Some(StatusCode::NO_RESPONDERS) {
                return Some(Delivery::NobodyListens);
            }
            match serde_json::from_slice(&message.payload) {
                Ok(body) => return Some(Delivery::Message(body, ReturnAddress(message.reply))),
                Err(_) => tracing::warn!(subject = %message.subject, "a message cannot be read"),
            }
        }
    }

    pub async fn next(&mut self) -> Option<(T, ReturnAddress)> {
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
