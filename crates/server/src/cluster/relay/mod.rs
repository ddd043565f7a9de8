//! Lets sockets take part in a game on another node.
//!
//! ```text
//! socket -> GameHandle -> RemoteGame  =channel over NATS=  Gateway -> GameHandle -> GameTask
//! ```
//!
//! The sockets get an ordinary handle, and the game gets an ordinary `Client` for each of them, so
//! neither knows of the relay. When the channel breaks, the sockets join again as after a reconnect.

mod channel;
mod gateway;
mod remote_game;

use kob_protocol::GameId;
use serde::{Deserialize, Serialize};

pub use self::{gateway::accept_relays, remote_game::RemoteGame};
use crate::{
    access::Who,
    live::{Sight, game::SocketAction, lobby::GameKey, sockets::SocketId},
};

/// Asks a node to open a channel to one of its games.
#[derive(Serialize, Deserialize)]
pub struct RelayRequest {
    game: GameKey,
    /// Where the asking node receives.
    sockets_address: u64,
    /// Where the game's node is to receive.
    gateway_address: u64,
}

#[derive(Serialize, Deserialize)]
struct ToGame {
    socket: SocketId,
    who: Who,
    sight: Sight,
    action: SocketAction,
}

#[derive(Serialize, Deserialize)]
enum FromGame {
    Started(GameId),
    Text(SocketId, String),
    Ping(SocketId),
    /// The game has ended. These sockets joined in time to hear how.
    Closed(Vec<SocketId>),
    /// The task has stopped without a result. The lobby says what has become of the game.
    Stopped,
}
