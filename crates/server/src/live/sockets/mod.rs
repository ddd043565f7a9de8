//! This node's WebSockets, above the level of frames: who is connected, and what their messages do.

mod announce;
mod client;
mod connections;
mod games;
mod handler;

pub use self::{
    client::{Client, Outgoing, Sight, SocketId},
    connections::Connections,
    handler::SocketHandler,
};
