//! Lets sockets take part in a game on another node. Their node has a `stand_in` for the table, and
//! the table's node has a `gateway` with a proxy for each of them, so neither side sees the distance.
//! When the line between the two breaks, the sockets join again, as after any reconnect.

mod gateway;
mod stand_in;

use kob_protocol::GameId;
use serde::{Deserialize, Serialize};

pub use self::{gateway::answer_calls, stand_in::stand_in};
use super::{client::SocketId, command::Deed, seating::TableId};
use crate::access::Who;

/// Asks a node for a line to one of its tables.
#[derive(Serialize, Deserialize)]
pub struct Dial {
    table: TableId,
    stand_in: u64,
    gateway: u64,
}

#[derive(Serialize, Deserialize)]
struct ToTable {
    socket: SocketId,
    who: Who,
    deed: Deed,
}

#[derive(Serialize, Deserialize)]
enum FromTable {
    Started(GameId),
    Text(SocketId, String),
    Ping(SocketId),
    /// With the sockets that joined in time to hear how it ended.
    Closed(Vec<SocketId>),
}
