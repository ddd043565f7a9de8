//! Live games, and everything that leads to one: the queue, challenges and rematches.
//!
//! - `sockets` has this node's connections, and handles each message that comes from one.
//! - `lobby` is the state machine of what each person is doing, and `lobby_store` keeps it.
//! - `requests` turns what people ask for into the lobby's commands, and `changes` applies those.
//! - `matchmaker` picks pairs from the lobby's queue.
//! - `game` plays each game, as one task on one node, once `admission` has room for its bots.
//! - `reaper` takes over the games of a node that is gone, as a server's last run is.
//! - `coordinator` is all that differs between a single server and a node of a cluster.

mod activity;
mod admission;
mod changes;
pub(crate) mod coordinator;
pub(crate) mod game;
pub(crate) mod lobby;
pub(crate) mod lobby_store;
pub(crate) mod matchmaker;
mod participants;
mod reaper;
mod requests;
mod shutdown;
pub(crate) mod sockets;
mod upkeep;

use std::{
    cmp::Reverse,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use kob_protocol::{Listing, LiveGame, SessionId, UserId};
use kob_rules::Budget;
use kob_store::{NodeId, ProgressStore, Store};
use tokio::sync::SetOnce;

pub use self::sockets::{Client, Outgoing, Sight, SocketHandler};
use self::{
    admission::Admission,
    coordinator::{Coordinator, Notice},
    game::{Journal, PendingEnds},
    lobby::{Command, SeatedGame},
    lobby_store::{LobbyStore, Selection},
    sockets::Connections,
};
use crate::{
    access::{Actor, Authenticator, Visibility, Who, policy},
    bots::Bots,
    common::{
        Quota, ServerResult, Timings, page_number, random_bits,
        rate_limits::{self, RateLimit},
    },
    runner::Runner,
};

/// Live play on this node. Its methods are spread over this folder, beside the state they change.
#[derive(Clone)]
pub struct Live(Arc<Shared>);

/// What live play needs from the rest of the server.
pub(crate) struct LiveConfig {
    pub node: NodeId,
    pub coordinator: Arc<dyn Coordinator>,
    pub store: Store,
    pub progress: ProgressStore,
    pub runner: Runner,
    pub authenticator: Authenticator,
    pub bots: Bots,
    pub quota: Quota,
    pub visibility: Visibility,
    pub budget: Budget,
    pub max_bot_games: Option<usize>,
    pub timings: Arc<Timings>,
}

struct Shared {
    config: LiveConfig,
    lobby: LobbyStore,
    /// `changes` explains it.
    lobby_lock: tokio::sync::Mutex<()>,
    connections: Mutex<Connections>,
    admission: Admission,
    journal: Journal,
    pending_ends: PendingEnds,
    /// Set once the games of the last run have been taken over, after which sockets are accepted.
    is_serving: SetOnce<()>,
    game_request_limit: RateLimit<Who>,
}

impl Live {
    pub(crate) async fn start(config: LiveConfig) -> ServerResult<Self> {
        let live = Self(Arc::new(Shared {
            lobby: LobbyStore(config.store.clone()),
            lobby_lock: tokio::sync::Mutex::default(),
            connections: Mutex::default(),
            admission: Admission::start(config.runner.clone(), config.max_bot_games),
            journal: Journal::start(config.progress.clone()),
            pending_ends: PendingEnds::default(),
            is_serving: SetOnce::new(),
            game_request_limit: RateLimit::new(rate_limits::GAME_REQUESTS),
            config,
        }));
        live.coordinator().start(&live).await?;
        _ = live.0.is_serving.set(());
        tokio::spawn(live.clone().tick_forever());
        Ok(live)
    }

    /// The games that are being played, newest first.
    pub async fn games(&self, actor: &Actor, page: Option<u64>) -> ServerResult<Listing<LiveGame>> {
        policy::read_site(actor, self.config().visibility)?;
        let page = page_number(page)?;
        let lobby = self.lobby().read(Selection::all_games()).await?;
        let mut games: Vec<_> =
            lobby.games.values().filter_map(SeatedGame::live_game).cloned().collect();
        games.sort_by_key(|game| Reverse(game.id));
        Ok(page.paginate(games))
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
        _ = self.change(Command::Cancel { who }).await;
    }

    /// Closes the sockets that one session opened, on every node. The user's others carry on.
    pub(crate) async fn disconnect_session(&self, user: UserId, session: SessionId) {
        let who = Who::User(user);
        self.connections().close_sockets_of_session(who, session);
        self.coordinator().notify(who, Notice::SessionEnded(session)).await;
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

    pub(crate) fn lobby(&self) -> &LobbyStore {
        &self.0.lobby
    }

    /// Locks them. The guard is never held across an `await`.
    pub(crate) fn connections(&self) -> MutexGuard<'_, Connections> {
        self.0.connections.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn admission(&self) -> &Admission {
        &self.0.admission
    }

    fn journal(&self) -> &Journal {
        &self.0.journal
    }

    fn pending_ends(&self) -> &PendingEnds {
        &self.0.pending_ends
    }

    fn coordinator(&self) -> &dyn Coordinator {
        self.config().coordinator.as_ref()
    }

    fn config(&self) -> &LiveConfig {
        &self.0.config
    }
}
