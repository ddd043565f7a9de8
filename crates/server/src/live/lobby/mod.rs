//! What each person is doing, as a pure state machine: a [`Lobby`] and a [`Command`] give the next
//! lobby and some [`Effect`]s. It has no clock and does no I/O.
//!
//! A person is in one state. Every change goes through `leave`, which undoes the old state and
//! tells whoever was waiting on it, so no transition needs to know of the others.

mod command;
mod expiry;
mod games;
mod links;
mod queue;
mod results;
#[cfg(test)]
mod simulation;
mod state;
mod timestamp;
mod transition;
mod view;

pub use self::{
    command::{Command, Effect, NewGame},
    state::{
        GameKey, GamePhase, GameSetup, Hosting, Link, Lobby, Origin, Person, PlayerState,
        QueueTicket, RecentGame, SeatedGame, Side, Wait,
    },
    timestamp::Timestamp,
    view::PersonView,
};
