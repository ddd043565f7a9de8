//! A single server: there are no other nodes.

use std::{collections::HashSet, sync::Arc, time::Duration};

use async_trait::async_trait;
use kob_store::NodeId;
use tokio::{sync::Notify, task::JoinSet};

use super::{Coordinator, Notice};
use crate::{
    access::Who,
    common::ServerResult,
    live::{
        Live,
        game::GameHandle,
        lobby::{GameKey, GameSetup},
        matchmaker,
    },
};

/// How many of the reaper's checks in a row must find something orphaned.
const REAPER_STRIKES: u128 = 2;

#[derive(Default)]
pub struct LocalCoordinator {
    queue_changed: Arc<Notify>,
}

#[async_trait]
impl Coordinator for LocalCoordinator {
    async fn start(&self, live: &Live) -> ServerResult<()> {
        // A server whose disk is full still starts, and the reaper tries again.
        _ = live.tick().await;
        _ = live.reap_at_once().await;
        tokio::spawn(live.clone().reap_every(live.timings().lone_reaper_tick, REAPER_STRIKES));
        tokio::spawn(run_matchmaker(live.clone(), self.queue_changed.clone()));
        Ok(())
    }

    fn is_a_cluster(&self) -> bool {
        false
    }

    async fn other_nodes(&self) -> ServerResult<HashSet<NodeId>> {
        Ok(HashSet::new())
    }

    fn wake_matchmaker(&self) {
        self.queue_changed.notify_one();
    }

    async fn notify(&self, _: Who, _: Notice) {}

    fn listen_for_notices(&self, _: &Live, _: Who, _: &mut JoinSet<()>) {}

    async fn is_connected_elsewhere(&self, _: Who) -> bool {
        false
    }

    fn connect_to_game(&self, _: &Live, _: GameKey, _: GameSetup) -> Option<GameHandle> {
        None
    }

    fn join_wait(&self) -> Duration {
        Duration::ZERO
    }

    fn had_outage_within(&self, _: Duration) -> bool {
        false
    }

    fn check_health(&self) -> ServerResult<()> {
        Ok(())
    }

    async fn flush(&self) {}
}

async fn run_matchmaker(live: Live, queue_changed: Arc<Notify>) {
    let propose = |pair| live.seat_pair(pair);
    matchmaker::run(live.lobby(), &queue_changed, live.timings(), propose).await;
}
