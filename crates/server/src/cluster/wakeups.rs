//! The matchmaker and the scheduler sleep while they have nothing to do. In a cluster they are in
//! another process than the web nodes that give them work, so the wake-ups go over NATS.

use std::{sync::Arc, time::Duration};

use kob_store::Store;
use tokio::{sync::Notify, time::timeout};

use super::bus::{Bus, Subject};
use crate::common::ServerResult;

pub async fn publish_queue_changes(queue_changed: Arc<Notify>, bus: Bus) {
    loop {
        queue_changed.notified().await;
        _ = bus.publish(Subject::QueueChanged, &()).await;
    }
}

pub async fn publish_schedule_changes(store: Store, bus: Bus) {
    loop {
        store.schedule_changed().await;
        _ = bus.publish(Subject::ScheduleChanged, &()).await;
    }
}

/// From now on, calls `wake` for each message on the subject. A message can be lost, so it also
/// does when none has come for `poll`.
pub async fn subscribe(
    bus: &Bus,
    subject: Subject,
    poll: Duration,
    wake: impl Fn() + Send + 'static,
) -> ServerResult<()> {
    let mut messages = bus.subscribe::<()>(subject).await?;
    tokio::spawn(async move {
        loop {
            match timeout(poll, messages.next()).await {
                Ok(Some(_)) | Err(_) => wake(),
                Ok(None) => return,
            }
        }
    });
    Ok(())
}
