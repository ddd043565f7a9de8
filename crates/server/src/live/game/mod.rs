//! One live game. It is a [`GameTask`] on one node, which alone decides what happens in it.
//! Everyone else sends it commands through a [`GameHandle`].

mod audience;
mod handle;
mod referee;
mod results;
mod task;
mod turn;

pub use self::{
    handle::{CommandReceiver, GameCommand, GameHandle, SocketAction},
    task::GameTask,
};
