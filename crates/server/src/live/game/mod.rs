//! One live game. It is a [`GameTask`] on one node, which alone decides what happens in it.
//! Everyone else sends it commands through a [`GameHandle`].
//!
//! - `task` is the game's life: `readiness`, then `start`, then `referee`, then `results`.
//! - `turn` is the referee's clock, and `audience` the sockets that it tells.
//! - `journal` stores each turn before it is shown, so that the next host can go on from there.

mod audience;
mod finished;
mod handle;
mod journal;
mod pending_ends;
mod readiness;
mod referee;
mod results;
mod start;
mod task;
mod turn;

pub use self::{
    handle::{CommandReceiver, GameCommand, GameHandle, SocketAction},
    journal::Journal,
    pending_ends::{PendingEnd, PendingEnds},
    task::GameTask,
};
