//! All that live play does differently on a single server and on a node of a cluster.

mod local;

use std::{collections::HashSet, time::Duration};

use async_trait::async_trait;
use kob_protocol::{FromServer, SessionId};
use kob_store::NodeId;
use serde::{Deserialize, Serialize};
use tokio::task::JoinSet;

pub use self::local::LocalCoordinator;
use super::{
    Live,
    game::GameHandle,
    lobby::{GameKey, GameSetup},
};
use crate::{access::Who, common::ServerResult};

/// Reaches the other nodes. A single server has a [`LocalCoordinator`], and
/// the implementation for several nodes is in `cluster`.
#[async_trait]
pub trait Coordinator: Send + Sync {
    /// Starts the background tasks, which pair players and clean up after a crash. It is called once.
    async fn start(&self, live: &Live) -> ServerResult<()>;

    fn is_a_cluster(&self) -> bool;

    /// The other web nodes that are running.
    async fn other_nodes(&self) -> ServerResult<HashSet<NodeId>>;

    /// Tells the matchmaker that someone has joined the queue.
    fn wake_matchmaker(&self);

    /// Sends a notice to the other nodes at which the person has a socket. It may be lost.
    async fn notify(&self, who: Who, notice: Notice);

    /// Receives other nodes' notices about the person, until `tasks` is dropped.
    fn listen_for_notices(&self, live: &Live, who: Who, tasks: &mut JoinSet<()>);

    /// Whether the person has a socket on another node. In doubt, the answer is yes.
    async fn is_connected_elsewhere(&self, who: Who) -> bool;

    /// A handle to a game on another node. `None` if there are no other nodes.
    fn connect_to_game(&self, live: &Live, key: GameKey, setup: GameSetup) -> Option<GameHandle>;

    /// How long a new game waits for sockets on other nodes to join it. Without that, someone
    /// whose bot plays for them could miss its start.
    fn join_wait(&self) -> Duration;

    /// Whether messages from other nodes may have been lost in the last `period`.
    fn had_outage_within(&self, period: Duration) -> bool;

    /// An error while the other nodes cannot be reached.
    fn check_health(&self) -> ServerResult<()>;

    /// Sends what is still buffered, before the process ends.
    async fn flush(&self);
}

/// What one node tells the others about a person.
#[derive(Serialize, Deserialize)]
pub enum Notice {
    /// Their view of the lobby has changed, and should be read again.
    StateChanged,
    /// A message for each of their sockets.
    Tell(FromServer),
    CloseSockets,
    /// Closes the sockets that it opened.
    SessionEnded(SessionId),
    /// Any node that has a socket of theirs replies `true`.
    AreTheyThere,
}
