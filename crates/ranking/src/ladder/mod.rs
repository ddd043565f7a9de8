//! How the bot ladder rates its bots and pairs them.

mod form;
pub mod pairing;
#[cfg(test)]
mod simulation;

pub use self::form::{Form, outcome};
