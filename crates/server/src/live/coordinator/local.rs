//! A single server: the lobby is in memory, and there are no other nodes.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use kob_protocol::{ErrorCode, FromServer};
use tokio::{sync::Notify, task::JoinSet};

use super::{Coordinator, Notice, memory::MemoryLobby};
use crate::{
    access::Who,
    common::ServerResult,
    live::{
        Live,
        game::GameHandle,
        lobby::{GameLocation, LobbyStorage, PlayerState},
        matchmaker,
    },
};

/// No notice can be lost here, so a sync has only to deal with what has expired.
const SYNC_EVERY: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct LocalCoordinator {
    lobby: MemoryLobby,
    queue_changed: Arc<Notify>,
}

#[async_trait]
impl Coordinator for LocalCoordinator {
    async fn start(&self, live: &Live) -> ServerResult<()> {
        abort_games_of_the_last_run(live).await?;
        tokio::spawn(run_matchmaker(live.clone(), self.queue_changed.clone()));
        tokio::spawn(live.clone().sync_with_lobby_every(SYNC_EVERY));
        Ok(())
    }

    async fn read_lobby(&self) -> ServerResult<Box<dyn LobbyStorage>> {
        Ok(Box::new(self.lobby.clone()))
    }

    async fn edit_lobby(&self) -> ServerResult<Box<dyn LobbyStorage>> {
        Ok(Box::new(self.lobby.clone()))
    }

    fn wake_matchmaker(&self) {
        self.queue_changed.notify_one();
    }

    async fn notify(&self, _: Who, _: Notice) {}

    fn listen_for_notices(&self, _: &Live, _: Who, _: &mut JoinSet<()>) {}

    async fn is_connected_elsewhere(&self, _: Who) -> bool {
        false
    }

    fn connect_to_game(&self, _: &Live, _: GameLocation) -> Option<GameHandle> {
        None
    }

    fn join_wait(&self) -> Option<Duration> {
        None
    }

    fn had_outage_within(&self, _: Duration) -> bool {
        false
    }

    fn check_health(&self) -> ServerResult<()> {
        Ok(())
    }

    async fn release_waiting_players(&self, live: &Live) {
        // If this fails they find out all the same, when their sockets close.
        _ = end_all_waits(live).await;
    }

    async fn flush(&self) {}
}

/// A game that is unfinished at start-up died with the last run. Its players are told when they
/// next connect.
async fn abort_games_of_the_last_run(live: &Live) -> ServerResult<()> {
    let games = live.store().unfinished_games().await?;
    let players = live.store().abort_games(&games).await?;
    let mut transaction = live.begin().await?;
    for (user, game) in players {
        transaction.set_state(Who::User(user), Some(PlayerState::GameAborted(game))).await?;
    }
    transaction.commit().await
}

async fn run_matchmaker(live: Live, queue_changed: Arc<Notify>) {
    let propose = |pair| live.seat_pair(pair);
    matchmaker::run(live.lobby(), &queue_changed, live.timings(), propose).await;
}

async fn end_all_waits(live: &Live) -> ServerResult<()> {
    let mut transaction = live.begin().await?;
    for (who, state) in transaction.entries.all::<PlayerState>().await? {
        if state.is_waiting() {
            transaction.stop_waiting(who).await?;
            transaction.tell(who, FromServer::Error(ErrorCode::ShuttingDown.into()));
        }
    }
    transaction.commit().await
}
