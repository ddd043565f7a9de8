//! Ends the games and waits that a dead node has left. Every node does this, and doing it twice is
//! harmless.

use std::collections::{HashMap, HashSet};

use futures::future::join_all;
use kob_protocol::GameId;
use tokio::time::sleep;

use crate::{
    access::Who,
    common::ServerResult,
    live::{
        Live,
        lobby::{GameLocation, GameTaskId, PlayerState},
    },
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Orphan {
    /// A game in the lobby whose task is not running on any node.
    Task(GameTaskId),
    /// An unfinished game in the store that no running task is playing.
    Game(GameId),
    /// The wait of someone who has no socket on any node.
    Wait(Who),
}

/// A healthy game can look orphaned for a moment: it has its row before it is listed, and its node
/// is without its advisory lock after PostgreSQL restarts. So it must look so several times in a row.
pub async fn run(live: Live) {
    let mut strikes = HashMap::new();
    loop {
        sleep(live.timings().reaper_tick).await;
        let orphans = find_orphans(&live).await.unwrap_or_default();
        let add_strike = |orphan| (orphan, strikes.get(&orphan).unwrap_or(&0) + 1);
        strikes = orphans.into_iter().map(add_strike).collect();

        let mut games = Vec::new();
        let mut tasks = Vec::new();
        for (&orphan, &count) in &strikes {
            if count < live.timings().reaper_strikes() {
                continue;
            }
            match orphan {
                Orphan::Game(game) => games.push(game),
                Orphan::Task(task) => tasks.push(task),
                Orphan::Wait(who) => _ = tokio::spawn(end_wait(live.clone(), who)),
            }
        }
        if !games.is_empty() || !tasks.is_empty() {
            tracing::warn!(games = games.len(), "ending games that no node is playing");
            _ = abort_games(&live, &games, &tasks).await;
        }
    }
}

async fn find_orphans(live: &Live) -> ServerResult<Vec<Orphan>> {
    let unfinished = live.store().unfinished_games().await?;
    let locations = live.lobby().read().await?.all::<GameLocation>().await?;
    let nodes = live.store().running_nodes().await?;

    let mut orphans = Vec::new();
    let mut being_played = HashSet::new();
    for (task, location) in locations {
        let is_running = if location.node == live.node() {
            live.connections().handle(task).is_some()
        } else {
            nodes.contains(&location.node)
        };
        if !is_running {
            orphans.push(Orphan::Task(task));
        } else if let Some(game) = location.game {
            being_played.insert(game);
        }
    }
    let unplayed = unfinished.into_iter().filter(|game| !being_played.contains(game));
    orphans.extend(unplayed.map(Orphan::Game));
    orphans.extend(find_orphaned_waits(live).await?);
    Ok(orphans)
}

async fn find_orphaned_waits(live: &Live) -> ServerResult<Vec<Orphan>> {
    let states = live.lobby().read().await?.all::<PlayerState>().await?;
    let waiting = states.into_iter().filter(|(_, state)| state.needs_a_socket());
    let checks = waiting.map(|(who, _)| async move {
        let is_gone = !live.is_connected_anywhere(who).await;
        is_gone.then_some(Orphan::Wait(who))
    });
    Ok(join_all(checks).await.into_iter().flatten().collect())
}

async fn end_wait(live: Live, who: Who) -> ServerResult<()> {
    let Some(state) = live.state_of(who).await? else { return Ok(()) };
    live.stop_waiting_if_gone(who, state).await?;
    tracing::info!("ended a wait whose sockets are gone");
    Ok(())
}

/// Aborts the games, and frees the tasks' players. Those who are away hear of it when they connect.
async fn abort_games(live: &Live, games: &[GameId], tasks: &[GameTaskId]) -> ServerResult<()> {
    live.store().abort_games(games).await?;
    let mut transaction = live.begin().await?;
    for &task in tasks {
        let location = transaction.entries.get::<GameLocation>(&task).await?;
        let game = location.and_then(|location| location.game);
        let aborted = game.filter(|game| games.contains(game));
        transaction.unseat(task, aborted.map(PlayerState::GameAborted)).await?;
    }
    transaction.commit().await
}
