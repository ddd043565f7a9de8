//! All that live play does differently on a single server and on a node of a cluster.

mod local;
mod memory;

use std::time::Duration;

use async_trait::async_trait;
use kob_protocol::FromServer;
use serde::{Deserialize, Serialize};
use tokio::task::JoinSet;

pub use self::local::LocalCoordinator;
use super::{
    Live,
    game::GameHandle,
    lobby::{GameLocation, LobbyStorage},
};
use crate::{access::Who, common::ServerResult};

/// Keeps the lobby, and reaches the other nodes. A single server has a [`LocalCoordinator`], and
/// the implementation for several nodes is in `cluster`.
#[async_trait]
pub trait Coordinator: Send + Sync {
    /// Starts the background tasks, which pair players and clean up after a crash. It is called once.
    async fn start(&self, live: &Live) -> ServerResult<()>;

    /// Opens the lobby for reading. Other nodes may be writing meanwhile.
    async fn read_lobby(&self) -> ServerResult<Box<dyn LobbyStorage>>;

    /// Opens the lobby for writing. No other node can write until this is committed or dropped.
    async fn edit_lobby(&self) -> ServerResult<Box<dyn LobbyStorage>>;

    /// Tells the matchmaker that someone has joined the queue.
    fn wake_matchmaker(&self);

    /// Sends a notice to the other nodes at which the person has a socket. It may be lost.
    async fn notify(&self, who: Who, notice: Notice);

    /// Receives other nodes' notices about the person, until `tasks` is dropped.
    fn listen_for_notices(&self, live: &Live, who: Who, tasks: &mut JoinSet<()>);

    /// Whether the person has a socket on another node. In doubt, the answer is yes.
    async fn is_connected_elsewhere(&self, who: Who) -> bool;

    /// A handle to a game on another node. `None` if there are no other nodes.
    fn connect_to_game(&self, live: &Live, location: GameLocation) -> Option<GameHandle>;

    /// How long a new game waits for sockets on other nodes to join it. Without that, their players
    /// would begin by using up their grace. `None` if there are no other nodes.
    fn join_wait(&self) -> Option<Duration>;

    /// Whether messages from other nodes may have been lost in the last `period`.
    fn had_outage_within(&self, period: Duration) -> bool;

    /// An error while the other nodes cannot be reached.
    fn check_health(&self) -> ServerResult<()>;

    /// This node is stopping. Sends away those who wait for a game, unless another node can start it.
    async fn release_waiting_players(&self, live: &Live);

    /// Sends what is still buffered, before the process ends.
    async fn flush(&self);
}

/// What one node tells the others about a person.
#[derive(Serialize, Deserialize)]
pub enum Notice {
    /// Their `PlayerState` has changed, and should be read again.
    StateChanged,
    /// A message for each of their sockets.
    Tell(FromServer),
    CloseSockets,
    /// Any node that has a socket of theirs replies `true`.
    AreTheyThere,
}
