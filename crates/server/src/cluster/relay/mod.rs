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
    live::{game::SocketAction, lobby::GameTaskId, sockets::SocketId},
};

/// Asks a node to open a channel to one of its games.
#[derive(Serialize, Deserialize)]
pub struct RelayRequest {
    #[serde(rename = "table")]
    task: GameTaskId,
    /// Where the asking node receives.
    #[serde(rename = "stand_in")]
    sockets_address: u64,
    /// Where the game's node is to receive.
    #[serde(rename = "gateway")]
    gateway_address: u64,
}

#[derive(Serialize, Deserialize)]
struct ToGame {
    socket: SocketId,
    who: Who,
    #[serde(rename = "deed")]
    action: SocketAction,
}

#[derive(Serialize, Deserialize)]
enum FromGame {
    Started(GameId),
    Text(SocketId, String),
    Ping(SocketId),
    /// The game's task has ended. These sockets joined in time to hear how.
    Closed(Vec<SocketId>),
}

#[cfg(test)]
mod tests {
    use serde::de::DeserializeOwned;

    use super::*;
    use crate::live::coordinator::Notice;

    fn assert_round_trip<T: Serialize + DeserializeOwned>(sent: &str) {
        let message: T = serde_json::from_str(sent).unwrap();
        assert_eq!(serde_json::to_string(&message).unwrap(), sent);
    }

    #[test]
    fn messages_keep_the_names_that_older_nodes_read() {
        assert_round_trip::<RelayRequest>(r#"{"table":1,"stand_in":2,"gateway":3}"#);
        assert_round_trip::<ToGame>(r#"{"socket":1,"who":{"guest":2},"deed":"Join"}"#);
        assert_round_trip::<Notice>(r#""PlanChanged""#);
    }
}
