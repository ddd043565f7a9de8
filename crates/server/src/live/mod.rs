//! Live games, and everything that leads to one: the queue, challenges and rematches.
//!
//! - `sockets` has this node's connections, and handles each message that comes from one.
//! - `lobby` records what each person is doing, and changes that in transactions.
//! - `matchmaker` picks pairs from the lobby's queue.
//! - `game` plays each game, as one task on one node.
//! - `coordinator` is all that differs between a single server and a node of a cluster.

mod activity;
pub(crate) mod coordinator;
pub(crate) mod game;
pub(crate) mod lobby;
pub(crate) mod matchmaker;
mod shutdown;
pub(crate) mod sockets;

use std::{
    cmp::Reverse,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use kob_protocol::{Listing, LiveGame, UserId};
use kob_rules::Budget;
use kob_store::{NodeId, Store};

pub use self::sockets::{Client, Outgoing, SocketHandler};
use self::{
    coordinator::{Coordinator, Notice},
    lobby::{ListedGame, Lobby},
    sockets::Connections,
};
use crate::{
    access::{Actor, Authenticator, Visibility, Who, policy},
    bots::Bots,
    common::{
        ResizableSemaphore, ServerResult, Timings, page_number, random_bits,
        rate_limits::{self, RateLimit},
    },
    runner::Runner,
};

/// Live games with a bot that may run at once, unless the host sets a number.
const BOT_GAMES_PER_CORE: usize = 4;

/// Live play on this node. Its methods are spread over this folder, beside the state they change.
#[derive(Clone)]
pub struct Live(Arc<Shared>);

/// What live play needs from the rest of the server.
pub(crate) struct LiveConfig {
    pub node: NodeId,
    pub coordinator: Arc<dyn Coordinator>,
    pub store: Store,
    pub runner: Runner,
    pub authenticator: Authenticator,
    pub bots: Bots,
    pub visibility: Visibility,
    pub budget: Budget,
    pub max_bot_games: Option<usize>,
    pub timings: Arc<Timings>,
}

struct Shared {
    config: LiveConfig,
    lobby: Lobby,
    connections: Mutex<Connections>,
    /// A game with a bot holds a permit while it is played.
    bot_games: ResizableSemaphore,
    game_request_limit: RateLimit<Who>,
}

impl Live {
    pub(crate) async fn start(config: LiveConfig) -> ServerResult<Self> {
        let max_bot_games = config.max_bot_games;
        let permits = move |cores| match cores {
            0 => 0,
            _ => max_bot_games.unwrap_or(BOT_GAMES_PER_CORE * cores),
        };
        let live = Self(Arc::new(Shared {
            lobby: Lobby::new(config.coordinator.clone(), config.timings.lobby_timeout),
            connections: Mutex::default(),
            bot_games: ResizableSemaphore::following(config.runner.cores.clone(), permits),
            game_request_limit: RateLimit::new(rate_limits::GAME_REQUESTS),
            config,
        }));
        live.coordinator().start(&live).await?;
        Ok(live)
    }

    /// The games that are being played, newest first.
    pub async fn games(&self, actor: &Actor, page: Option<u64>) -> ServerResult<Listing<LiveGame>> {
        policy::read_site(actor, self.config().visibility)?;
        let page = page_number(page)?;
        let mut games = self.lobby().read().await?.all::<ListedGame>().await?;
        games.sort_by_key(|&(id, _)| Reverse(id));
        Ok(page.paginate(games.into_iter().map(|(_, listed)| listed.game).collect()))
    }

    /// Who a new socket speaks for. On a public site, an anonymous watcher becomes a new guest.
    pub fn admit(&self, actor: &Actor) -> ServerResult<Who> {
        if let Some(user) = actor.user_id() {
            return Ok(Who::User(user));
        }
        if let Some(guest) = actor.guest {
            return Ok(Who::Guest(guest));
        }
        policy::read_site(actor, self.config().visibility)?;
        Ok(Who::Guest(random_bits()?))
    }

    /// Closes a user's sockets on every node. Only those that are still signed in can come back.
    pub(crate) async fn disconnect(&self, user: UserId) {
        let who = Who::User(user);
        self.connections().close_sockets(who);
        self.coordinator().notify(who, Notice::CloseSockets).await;
        // A challenge would outlive the sockets. If this fails, the store has logged why.
        _ = self.stop_waiting(who).await;
    }

    /// Whether the person has a socket on any node. In doubt, the answer is yes.
    pub(crate) async fn is_connected_anywhere(&self, who: Who) -> bool {
        let is_connected_here = self.connections().is_connected(who);
        is_connected_here || self.coordinator().is_connected_elsewhere(who).await
    }

    pub fn timings(&self) -> &Timings {
        &self.config().timings
    }

    pub(crate) fn node(&self) -> NodeId {
        self.config().node
    }

    pub(crate) fn store(&self) -> &Store {
        &self.config().store
    }

    pub(crate) fn lobby(&self) -> &Lobby {
        &self.0.lobby
    }

    /// Locks them. The guard is never held across an `await`.
    pub(crate) fn connections(&self) -> MutexGuard<'_, Connections> {
        self.0.connections.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn coordinator(&self) -> &dyn Coordinator {
        self.config().coordinator.as_ref()
    }

    fn config(&self) -> &LiveConfig {
        &self.0.config
    }
}
