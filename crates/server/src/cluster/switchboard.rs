//! Reaches a remote bot's socket on any web node, from another or from the matchmaker.

use std::time::Duration;

use async_trait::async_trait;
use kob_store::ConnectionId;
use tokio::{sync::mpsc, time::timeout};

use super::bus::{Bus, Delivery, Subject, Subscription};
use crate::{
    common::{ServerResult, Timings, random_bits},
    runner::{LocalSwitchboard, RemoteCall, RemoteMove, RemoteRequest, Switchboard},
};

pub struct NatsSwitchboard {
    bus: Bus,
    /// After this, nobody waits for a move any more.
    turn_limit: Duration,
    /// NATS does not give a process its own messages, so a web node calls its own sockets directly.
    local: LocalSwitchboard,
    is_web_node: bool,
}

impl NatsSwitchboard {
    pub fn for_matchmaker(bus: Bus, timings: &Timings) -> Self {
        let local = LocalSwitchboard::default();
        Self { bus, turn_limit: timings.remote_turn, local, is_web_node: false }
    }

    pub async fn for_web_node(bus: Bus, timings: &Timings) -> ServerResult<Self> {
        let mut questions = bus.queue_subscribe::<()>(Subject::AnyWebNode).await?;
        let answering = bus.clone();
        tokio::spawn(async move {
            while let Some(((), sender)) = questions.next().await {
                answering.reply(&sender, &true).await;
            }
        });
        Ok(Self { is_web_node: true, ..Self::for_matchmaker(bus, timings) })
    }
}

#[async_trait]
impl Switchboard for NatsSwitchboard {
    async fn listen(&self, connection: ConnectionId) -> ServerResult<mpsc::Receiver<RemoteCall>> {
        let requests = self.bus.subscribe(Subject::RemoteBot(connection)).await?;
        let calls = self.local.listen(connection).await?;
        if let Some(socket) = self.local.socket(connection) {
            tokio::spawn(pass_on(requests, socket, self.bus.clone(), self.turn_limit));
        }
        Ok(calls)
    }

    async fn ask(&self, connection: ConnectionId, request: RemoteRequest) -> Option<RemoteMove> {
        if self.local.socket(connection).is_some() {
            return self.local.ask(connection, request).await;
        }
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
        if self.local.socket(connection).is_some() {
            return self.local.tell(connection, request).await;
        }
        _ = self.bus.publish(Subject::RemoteBot(connection), &request).await;
    }

    async fn takes_sockets(&self) -> bool {
        self.is_web_node || self.bus.request(Subject::AnyWebNode, &()).await.unwrap_or(false)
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
