//! Live games, and everything that leads to one: the queue, challenges and rematches.
//!
//! The lobby is plain state under one lock, which is never held across an await. Each game is a
//! task of its own, a `table`, which is its only judge and the only writer of its result.

mod audience;
mod challenges;
mod client;
mod lobby;
mod queue;
mod referee;
mod rematches;
mod requests;
mod stopping;
mod table;
mod turn;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{Notify, Semaphore};

use self::lobby::Lobby;
pub use self::{
    client::{Client, Outgoing},
    requests::Visit,
};
use super::{Reply, Runner, Settings, store::Store, tokens::Who};
use crate::{
    protocol::{Activity, Budget, ChallengeId, LiveGame, Player, UserId},
    sandbox::Code,
};

#[derive(Clone)]
pub struct Arena(Arc<Shared>);

struct Shared {
    lobby: Mutex<Lobby>,
    store: Store,
    runner: Runner,
    budget: Budget,
    /// A place for each game with a bot that the runner can carry.
    bot_games: Semaphore,
    someone_queued: Notify,
}

/// One side of a game to come.
#[derive(Clone)]
struct Entrant {
    /// Whose side it is. `None` for a bot that is only there as an opponent.
    who: Option<Who>,
    player: Player,
    /// `None` for a snake that is steered by hand.
    code: Option<Code>,
}

impl Arena {
    pub async fn open(store: Store, runner: Runner, settings: &Settings) -> Reply<Self> {
        let arena = Self(Arc::new(Shared {
            lobby: Mutex::new(Lobby::new(store.abort_unfinished().await?)),
            store,
            runner,
            budget: settings.budget,
            bot_games: Semaphore::new(settings.bot_games),
            someone_queued: Notify::new(),
        }));
        tokio::spawn(queue::match_players(arena.clone()));
        Ok(arena)
    }

    pub fn has_challenge(&self, id: &ChallengeId) -> bool {
        self.lobby().challenge(id).is_ok()
    }

    /// Closes a user's sockets. Only those that are still signed in can come back.
    pub fn disconnect(&self, user: UserId) {
        self.lobby().close_sockets(Who::User(user));
    }

    pub fn activity(&self) -> Activity {
        self.lobby().activity()
    }

    /// Newest first.
    pub fn live_games(&self) -> Vec<LiveGame> {
        self.lobby().live.values().rev().map(|(game, _)| game.clone()).collect()
    }

    fn lobby(&self) -> MutexGuard<'_, Lobby> {
        self.0.lobby.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
