//! Ends the games and waits that a dead node has left. Every node does it, and it does no harm twice.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use futures::future::join_all;
use kob_protocol::GameId;
use tokio::time::sleep;

use super::{
    Arena,
    plan::Plan,
    seating::{TableId, Venue},
};
use crate::{access::Who, common::ServerResult};

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// Looks in a row. A live node is without its lock for a second after PostgreSQL restarts, and a new
/// game has its row a moment before it is listed.
const STRIKES: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Orphan {
    Table(TableId),
    Game(GameId),
    /// Of someone who has no socket on any node.
    Wait(Who),
}

pub async fn watch_nodes(arena: Arena) {
    let mut strikes = HashMap::new();
    loop {
        sleep(LOOK_EVERY).await;
        let orphans = arena.orphans().await.unwrap_or_default();
        let strike = |orphan| (orphan, strikes.get(&orphan).unwrap_or(&0) + 1);
        strikes = orphans.into_iter().map(strike).collect();
        let (mut games, mut tables) = (Vec::new(), Vec::new());
        for (orphan, _) in strikes.iter().filter(|&(_, &strikes)| strikes >= STRIKES) {
            match *orphan {
                Orphan::Game(game) => games.push(game),
                Orphan::Table(table) => tables.push(table),
                Orphan::Wait(who) => _ = tokio::spawn(arena.clone().end_wait(who)),
            }
        }
        if !(games.is_empty() && tables.is_empty()) {
            tracing::warn!(games = games.len(), "ending games that no node is playing");
            _ = arena.write_off(&games, &tables).await;
        }
    }
}

impl Arena {
    async fn orphans(&self) -> ServerResult<Vec<Orphan>> {
        let mut games = self.0.store.unfinished_games().await?;
        let venues = self.0.lobby.read().await?.all::<Venue>().await?;
        let nodes = self.0.store.live_nodes().await?;
        let (hosted, deserted): (Vec<_>, Vec<_>) =
            venues.into_iter().partition(|(table, venue)| match venue.node == self.0.node {
                true => self.room().table(*table).is_some(),
                false => nodes.contains(&venue.node),
            });
        let played: HashSet<_> = hosted.iter().filter_map(|(_, venue)| venue.game).collect();
        games.retain(|game| !played.contains(game));
        let tables = deserted.into_iter().map(|(table, _)| Orphan::Table(table));
        Ok(games
            .into_iter()
            .map(Orphan::Game)
            .chain(tables)
            .chain(self.deserted_waits().await?)
            .collect())
    }

    async fn deserted_waits(&self) -> ServerResult<Vec<Orphan>> {
        let plans = self.0.lobby.read().await?.all::<Plan>().await?;
        let waiting = plans.into_iter().filter(|(_, plan)| plan.needs_a_socket());
        let checks = waiting.map(|(who, _)| async move {
            (!self.is_connected_anywhere(who).await).then_some(Orphan::Wait(who))
        });
        Ok(join_all(checks).await.into_iter().flatten().collect())
    }

    async fn end_wait(self, who: Who) -> ServerResult<()> {
        let plan = self.0.lobby.read().await?.get::<Plan>(&who).await?;
        let Some(plan) = plan else { return Ok(()) };
        self.stop_waiting(who, plan).await?;
        tracing::info!("ended a wait whose sockets are gone");
        Ok(())
    }

    /// Aborts the games and frees the tables' people, who hear of it when they next connect.
    pub(super) async fn write_off(&self, games: &[GameId], tables: &[TableId]) -> ServerResult<()> {
        let players = self.0.store.abort_games(games).await?;
        let mut desk = self.desk().await?;
        for table in tables {
            let game = desk.entries.get::<Venue>(table).await?.and_then(|venue| venue.game);
            let lost = game.filter(|game| games.contains(game));
            desk.unseat(*table, lost.map(Plan::Lost)).await?;
        }
        // A server on its own has lost its lobby too, and knows the players only from the store.
        for (user, game) in players.into_iter().filter(|_| self.0.bus.is_none()) {
            desk.set_plan(Who::User(user), Some(Plan::Lost(game))).await?;
        }
        desk.commit().await
    }

    pub(super) async fn forget_loss(self, who: Who) -> ServerResult<()> {
        let mut desk = self.desk().await?;
        if let Some(Plan::Lost(_)) = desk.plan(who).await? {
            desk.set_plan(who, None).await?;
        }
        desk.commit().await
    }
}
