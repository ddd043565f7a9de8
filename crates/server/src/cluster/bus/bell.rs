//! Tells the matchmaker or the scheduler that there is something new to look at.

use std::{sync::Arc, time::Duration};

use tokio::{sync::Notify, time::timeout};

use super::{Bus, Subject};
use crate::common::ServerResult;

/// In case that a ring was lost.
const LOOK_ANYWAY: Duration = Duration::from_secs(2);

/// Rings that come while nobody listens count as one.
#[derive(Clone, Default)]
pub struct Bell(Arc<Notify>);

impl Bell {
    pub fn ring(&self) {
        self.0.notify_one();
    }

    pub async fn rung(&self) {
        self.0.notified().await;
    }

    /// Makes another process the listener.
    pub fn wire_to(&self, bus: &Bus, subject: Subject) {
        let (bell, bus) = (self.clone(), bus.clone());
        tokio::spawn(async move {
            loop {
                bell.rung().await;
                _ = bus.send(subject, &()).await;
            }
        });
    }

    /// A bell that other processes ring.
    pub async fn wired_from(bus: &Bus, subject: Subject) -> ServerResult<Self> {
        let (bell, mut rings) = (Self::default(), bus.listen::<()>(subject).await?);
        let ringer = bell.clone();
        tokio::spawn(async move {
            while !matches!(timeout(LOOK_ANYWAY, rings.next()).await, Ok(None)) {
                ringer.ring();
            }
        });
        Ok(bell)
    }
}
