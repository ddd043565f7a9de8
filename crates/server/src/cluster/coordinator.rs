//! Live play on one node of several: the lobby is in PostgreSQL, and the rest goes over NATS.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use kob_store::Store;
use tokio::{sync::Notify, task::JoinSet};

use super::{
    bus::{Bus, Subject, Subscription},
    lobby::DatabaseLobby,
    notices, reaper, relay, wakeups,
};
use crate::{
    access::Who,
    common::{ServerResult, Timings},
    live::{
        Live,
        coordinator::{Coordinator, Notice},
        game::GameHandle,
        lobby::{GameLocation, LobbyStorage},
        matchmaker::Pair,
    },
};

pub struct ClusterCoordinator {
    bus: Bus,
    store: Store,
    timings: Arc<Timings>,
    queue_changed: Arc<Notify>,
}

impl ClusterCoordinator {
    pub fn new(bus: Bus, store: Store, timings: Arc<Timings>) -> Self {
        Self { bus, store, timings, queue_changed: Arc::default() }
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
        tokio::spawn(reaper::run(live.clone()));
        tokio::spawn(live.clone().sync_with_lobby_every(self.timings.lobby_sync));
        Ok(())
    }

    async fn read_lobby(&self) -> ServerResult<Box<dyn LobbyStorage>> {
        Ok(Box::new(DatabaseLobby(self.store.read_lobby().await?)))
    }

    async fn edit_lobby(&self) -> ServerResult<Box<dyn LobbyStorage>> {
        Ok(Box::new(DatabaseLobby(self.store.edit_lobby().await?)))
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

    fn connect_to_game(&self, live: &Live, location: GameLocation) -> Option<GameHandle> {
        Some(relay::RemoteGame::spawn(live.clone(), self.bus.clone(), location))
    }

    fn join_wait(&self) -> Option<Duration> {
        Some(self.timings.join_wait)
    }

    fn had_outage_within(&self, period: Duration) -> bool {
        self.bus.had_outage_within(period)
    }

    fn check_health(&self) -> ServerResult<()> {
        self.bus.require_connected()
    }

    /// They go on waiting, and another node starts their games.
    async fn release_waiting_players(&self, _: &Live) {}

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
