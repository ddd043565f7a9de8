//! This node's WebSockets, above the level of frames: who is connected, and what their messages do.

mod client;
mod connections;
mod handler;

pub use self::{
    client::{Client, Outgoing, SocketId},
    connections::Connections,
    handler::SocketHandler,
};
