//! Live games, and everything that leads to one: the queue, challenges and rematches.
//!
//! What each person is doing is their `plan`, in the lobby, and changes only at the `desk`. The
//! `room` has this node's sockets, and shows each its person's plan. Each game is a task on one node,
//! a `table`, which is its only judge. Sockets on other nodes reach it by the `relay`.

mod audience;
mod challenges;
mod client;
mod command;
mod desk;
pub(crate) mod lobby;
pub(crate) mod matchmaker;
mod notices;
mod plan;
mod queue;
mod reaper;
mod referee;
mod relay;
mod rematches;
mod requests;
mod results;
mod room;
mod rounds;
mod seating;
mod stopping;
mod table;
mod turn;
mod vetting;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kob_protocol::{LiveGame, Player};
use kob_rules::Budget;
use kob_sandbox::Code;
use kob_store::{NodeId, Store};
use serde::{Deserialize, Serialize};

pub use self::{
    client::{Client, Outgoing},
    requests::{Live, Visit},
};
use self::{room::Room, seating::Listed};
use crate::{
    Settings,
    access::Who,
    cluster::bus::{Bell, Bus, Subject},
    common::ServerResult,
    live::lobby::Lobby,
    runner::{Places, Runner},
};

#[derive(Clone)]
pub struct Arena(Arc<Shared>);

struct Shared {
    node: NodeId,
    /// `None` for a server on its own.
    bus: Option<Bus>,
    lobby: Lobby,
    room: Mutex<Room>,
    store: Store,
    runner: Runner,
    budget: Budget,
    /// A place for each game with a bot that the runner can carry.
    bot_games: Places,
    queue_changed: Bell,
}

/// One side of a game to come.
#[derive(Clone, Serialize, Deserialize)]
struct Entrant {
    /// Whose side it is. `None` for a bot that is only there as an opponent.
    who: Option<Who>,
    player: Player,
    /// `None` for a snake that is steered by hand.
    code: Option<Code>,
}

impl Arena {
    pub(crate) async fn open(
        node: NodeId,
        bus: Option<Bus>,
        store: Store,
        runner: Runner,
        settings: &Settings,
    ) -> ServerResult<Self> {
        let limit = settings.bot_games;
        let bot_games = move |cores| if cores == 0 { 0 } else { limit.unwrap_or(4 * cores) };
        let arena = Self(Arc::new(Shared {
            node,
            lobby: Lobby::new(bus.is_some().then(|| store.clone())),
            bus,
            room: Mutex::default(),
            store,
            bot_games: Places::following(runner.cores.clone(), bot_games),
            runner,
            budget: settings.schedule.budget,
            queue_changed: Bell::default(),
        }));
        match &arena.0.bus {
            Some(bus) => arena.join_cluster(bus).await?,
            None => arena.stand_alone().await?,
        }
        tokio::spawn(rounds::make_rounds(arena.clone()));
        Ok(arena)
    }

    async fn stand_alone(&self) -> ServerResult<()> {
        // They died with the last run.
        self.write_off(&self.0.store.unfinished_games().await?, &[]).await?;
        let (arena, lobby) = (self.clone(), self.0.lobby.clone());
        let seat = move |pair| arena.clone().seat_pair(pair);
        tokio::spawn(matchmaker::pair_players(lobby, self.0.queue_changed.clone(), seat));
        Ok(())
    }

    async fn join_cluster(&self, bus: &Bus) -> ServerResult<()> {
        self.0.queue_changed.wire_to(bus, Subject::QueueChanged);
        tokio::spawn(queue::seat_proposed(self.clone(), bus.share(Subject::Pairs).await?));
        let calls = bus.listen(Subject::Node(self.0.node)).await?;
        tokio::spawn(relay::answer_calls(self.clone(), bus.clone(), calls));
        tokio::spawn(reaper::watch_nodes(self.clone()));
        Ok(())
    }

    /// Newest first.
    pub async fn live_games(&self) -> ServerResult<Vec<LiveGame>> {
        let mut games = self.0.lobby.read().await?.all::<Listed>().await?;
        games.sort_by_key(|&(id, _)| std::cmp::Reverse(id));
        Ok(games.into_iter().map(|(_, live)| live.game).collect())
    }

    /// Never held across an await.
    fn room(&self) -> MutexGuard<'_, Room> {
        self.0.room.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
