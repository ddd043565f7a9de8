//! Live play on one node of several, which reach each other over NATS.

use std::{collections::HashSet, sync::Arc, time::Duration};

use async_trait::async_trait;
use kob_store::{NodeId, Store};
use tokio::{sync::Notify, task::JoinSet};

use super::{
    bus::{Bus, Subject, Subscription},
    notices, relay, wakeups,
};
use crate::{
    access::Who,
    common::{ServerResult, Timings},
    live::{
        Live,
        coordinator::{Coordinator, Notice},
        game::GameHandle,
        lobby::{GameKey, GameSetup},
        matchmaker::Pair,
    },
};

pub struct ClusterCoordinator {
    node: NodeId,
    bus: Bus,
    store: Store,
    timings: Arc<Timings>,
    queue_changed: Arc<Notify>,
}

impl ClusterCoordinator {
    pub fn new(node: NodeId, bus: Bus, store: Store, timings: Arc<Timings>) -> Self {
        Self { node, bus, store, timings, queue_changed: Arc::default() }
    }
}

#[async_trait]
impl Coordinator for ClusterCoordinator {
    async fn start(&self, live: &Live) -> ServerResult<()> {
        let bus = &self.bus;
        tokio::spawn(wakeups::publish_queue_changes(self.queue_changed.clone(), bus.clone()));
        let pairs = bus.queue_subscribe(Subject::Pairs).await?;
        tokio::spawn(seat_proposed_pairs(live.clone(), pairs));
        let requests = bus.subscribe(Subject::Node(live.node())).await?;
        tokio::spawn(relay::accept_relays(live.clone(), bus.clone(), requests));
        tokio::spawn(
            live.clone().reap_every(self.timings.reaper_tick, self.timings.reaper_strikes()),
        );
        tokio::spawn(live.clone().sync_with_lobby_every(self.timings.lobby_sync));
        Ok(())
    }

    fn is_a_cluster(&self) -> bool {
        true
    }

    async fn other_nodes(&self) -> ServerResult<HashSet<NodeId>> {
        let running = self.store.running_nodes().await?;
        Ok(running.into_iter().filter(|&node| node != self.node).collect())
    }

    fn wake_matchmaker(&self) {
        self.queue_changed.notify_one();
    }

    async fn notify(&self, who: Who, notice: Notice) {
        _ = self.bus.publish(Subject::Person(who), &notice).await;
    }

    fn listen_for_notices(&self, live: &Live, who: Who, tasks: &mut JoinSet<()>) {
        tasks.spawn(notices::listen(live.clone(), self.bus.clone(), who));
    }

    async fn is_connected_elsewhere(&self, who: Who) -> bool {
        let answer = self.bus.request(Subject::Person(who), &Notice::AreTheyThere).await;
        // Just after an outage, their node may not have subscribed again yet.
        answer != Ok(false) || self.bus.had_outage_within(self.timings.nats_settling)
    }

    fn connect_to_game(&self, live: &Live, key: GameKey, setup: GameSetup) -> Option<GameHandle> {
        Some(relay::RemoteGame::spawn(live.clone(), self.bus.clone(), key, setup))
    }

    fn join_wait(&self) -> Duration {
        self.timings.join_wait
    }

    fn had_outage_within(&self, period: Duration) -> bool {
        self.bus.had_outage_within(period)
    }

    fn check_health(&self) -> ServerResult<()> {
        self.bus.require_connected()
    }

    async fn flush(&self) {
        self.bus.flush().await;
    }
}

/// A pair that this node does not seat is proposed again, perhaps to another node.
async fn seat_proposed_pairs(live: Live, mut pairs: Subscription<Pair>) {
    while let Some((pair, _)) = pairs.next().await {
        _ = live.seat_pair(pair).await;
    }
}
