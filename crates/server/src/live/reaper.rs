//! Finds what a node has left behind, by dying, by stopping or through a write that failed. Its games
//! are taken over, and the rest is cleared away. Every node does this, and doing it twice is harmless.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use futures::future::join_all;
use kob_protocol::{ErrorCode, GameId};
use tokio::time::sleep;

use super::{
    Live,
    lobby::{Command, GameKey, Hosting, Lobby, SeatedGame},
    lobby_store::Selection,
};
use crate::{access::Who, common::ServerResult};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Orphan {
    /// A game that its host let go of when it stopped.
    Released(Hosting),
    /// A game whose task is not running on any node.
    Game(Hosting),
    /// An unfinished game in the store that the lobby does not know.
    Row(GameId),
    /// The journal's entry for a game that is over.
    Checkpoint(GameKey),
    /// The wait of someone who has no socket on any node.
    Wait(Who),
}

impl Live {
    /// For a single server that is starting, so that all that it finds is from its last run.
    pub(super) async fn reap_at_once(&self) -> ServerResult<()> {
        self.reap(self.find_orphans().await?).await
    }

    /// Something healthy can look orphaned for a moment: a game has its row before it is listed, and a
    /// node is without its advisory lock after PostgreSQL restarts. So it must look so in several
    /// checks in a row.
    pub(crate) async fn reap_every(self, period: Duration, checks: u128) {
        let mut strikes = HashMap::new();
        loop {
            sleep(period).await;
            let orphans = self.find_orphans().await.unwrap_or_default();
            let add_strike = |orphan| (orphan, strikes.get(&orphan).unwrap_or(&0) + 1);
            strikes = orphans.into_iter().map(add_strike).collect();
            let is_due = |orphan: &Orphan| match orphan {
                Orphan::Released(_) => true,
                // Its game may be waiting for the lobby's lock, to be listed.
                Orphan::Row(_) => {
                    strikes[orphan]
                        > checks + self.timings().lobby_timeout.as_millis() / period.as_millis()
                }
                _ => strikes[orphan] >= checks,
            };
            // What fails is found again.
            _ = self.reap(strikes.keys().copied().filter(is_due).collect()).await;
        }
    }

    async fn find_orphans(&self) -> ServerResult<Vec<Orphan>> {
        let rows = self.store().unfinished_games().await?;
        let checkpoints = self.journal().games().await?;
        let other_nodes = self.coordinator().other_nodes().await?;

        let lock = self.lock_lobby().await?;
        let lobby = self.lobby().read(Selection::waits().and_all_games()).await?;
        self.stop_superseded_tasks(&lobby);
        let mut orphans = Vec::new();
        for (&key, game) in &lobby.games {
            let hosting = Hosting { key, epoch: game.epoch };
            match game.host {
                None => orphans.push(Orphan::Released(hosting)),
                Some(host) if other_nodes.contains(&host) || self.is_running(hosting) => {}
                Some(_) => orphans.push(Orphan::Game(hosting)),
            }
        }
        drop(lock);

        let listed: HashSet<_> = lobby.games.values().filter_map(SeatedGame::id).collect();
        orphans.extend(rows.into_iter().filter(|id| !listed.contains(id)).map(Orphan::Row));
        let finished = checkpoints.into_iter().filter(|key| !lobby.games.contains_key(key));
        orphans.extend(finished.map(Orphan::Checkpoint));
        orphans.extend(self.waits_without_sockets(&lobby).await.into_iter().map(Orphan::Wait));
        Ok(orphans)
    }

    fn is_running(&self, hosting: Hosting) -> bool {
        let connections = self.connections();
        let handle = connections.handle(hosting.key);
        handle.is_some_and(|handle| handle.hosting == Some(hosting) && !handle.is_closed())
            || self.pending_ends().get(hosting.key).is_some()
    }

    /// A game that has started finds this out for itself, when it next writes. One that is waiting may
    /// write nothing for an hour.
    fn stop_superseded_tasks(&self, lobby: &Lobby) {
        let mut connections = self.connections();
        for handle in connections.hosted().into_iter().filter(|handle| !handle.has_started()) {
            match lobby.games.get(&handle.key) {
                None => connections.stop_game(handle.key),
                Some(game) if handle.leads_to_a_host_before(game.epoch) => {
                    connections.follow_to_new_host(self, &handle);
                }
                Some(_) => {}
            }
        }
    }

    async fn waits_without_sockets(&self, lobby: &Lobby) -> Vec<Who> {
        let waiting = lobby
            .people
            .iter()
            .filter(|(_, person)| person.state.needs_a_socket() && person.away_until.is_none());
        let checks = waiting.map(|(&who, _)| async move {
            (!self.is_connected_anywhere(who).await).then_some(who)
        });
        join_all(checks).await.into_iter().flatten().collect()
    }

    async fn reap(&self, orphans: Vec<Orphan>) -> ServerResult<()> {
        let mut rows = Vec::new();
        for orphan in orphans {
            match orphan {
                Orphan::Released(hosting) | Orphan::Game(hosting) => self.adopt(hosting).await?,
                Orphan::Row(game) => rows.push(game),
                Orphan::Checkpoint(key) => self.journal().forget(key).await?,
                Orphan::Wait(who) => {
                    tracing::info!(?who, "ending a wait whose sockets are gone");
                    self.mark_away_if_gone(who).await?;
                }
            }
        }
        if !rows.is_empty() {
            tracing::warn!(games = rows.len(), "aborting games that nobody is playing");
            self.store().abort_games(&rows).await?;
        }
        Ok(())
    }

    async fn adopt(&self, hosting: Hosting) -> ServerResult<()> {
        // Players on other nodes could not reach a host that is cut off from them.
        if self.require_not_stopping().is_err() || self.coordinator().check_health().is_err() {
            return Ok(());
        }
        match self.change(Command::Adopt { hosting, node: self.node() }).await {
            // Another node was quicker.
            Err(error) if error.code() == ErrorCode::GameNotLive => Ok(()),
            outcome => outcome,
        }
    }
}
