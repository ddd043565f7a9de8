//! Reaches a remote bot's socket on any web node, from another or from the matchmaker.

use std::time::Duration;

use async_trait::async_trait;
use kob_store::ConnectionId;
use tokio::{sync::mpsc, time::timeout};

use super::bus::{Bus, Delivery, Subject, Subscription};
use crate::{
    common::{ServerResult, random_bits},
    runner::{CALLS_WAITING, RemoteCall, RemoteMove, RemoteRequest, Switchboard},
};

pub struct NatsSwitchboard {
    pub bus: Bus,
    /// After this, nobody waits for a move any more.
    pub turn_limit: Duration,
}

#[async_trait]
impl Switchboard for NatsSwitchboard {
    async fn listen(&self, connection: ConnectionId) -> ServerResult<mpsc::Receiver<RemoteCall>> {
        let requests = self.bus.subscribe(Subject::RemoteBot(connection)).await?;
        let (socket, calls) = mpsc::channel(CALLS_WAITING);
        tokio::spawn(pass_on(requests, socket, self.bus.clone(), self.turn_limit));
        Ok(calls)
    }

    async fn ask(&self, connection: ConnectionId, request: RemoteRequest) -> Option<RemoteMove> {
        let reply_to = Subject::RemoteMove(random_bits().ok()?);
        let mut replies = self.bus.subscribe(reply_to).await.ok()?;
        self.bus
            .publish_with_reply(Subject::RemoteBot(connection), reply_to, &request)
            .await
            .ok()?;
        match replies.delivery().await? {
            Delivery::Message(answer, _) => Some(answer),
            Delivery::NoResponders => None,
        }
    }

    async fn tell(&self, connection: ConnectionId, request: RemoteRequest) {
        _ = self.bus.publish(Subject::RemoteBot(connection), &request).await;
    }

    fn had_outage_within(&self, period: Duration) -> bool {
        self.bus.had_outage_within(period)
    }
}

/// It ends with the socket.
async fn pass_on(
    mut requests: Subscription<RemoteRequest>,
    socket: mpsc::Sender<RemoteCall>,
    bus: Bus,
    turn_limit: Duration,
) {
    loop {
        let next = tokio::select! {
            next = requests.next() => next,
            () = socket.closed() => None,
        };
        let Some((request, sender)) = next else { return };
        let answer = RemoteCall::make(request, &socket);
        let bus = bus.clone();
        tokio::spawn(async move {
            if let Ok(Ok(answer)) = timeout(turn_limit, answer).await {
                bus.reply(&sender, &answer).await;
            }
        });
    }
}
