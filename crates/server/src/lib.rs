//! What the site does, with no HTTP in it. [`App`] holds a service for each feature.
//!
//! Each module may import only those that are listed before it. `tests/layers.rs` checks that.

// What every feature needs.
pub mod common;
// Who is calling, and what they may do.
pub mod access;
// Plays one turn of a bot.
pub mod runner;

// The features.
pub mod accounts;
pub mod bots;
pub mod competition;
pub mod games;
pub mod live;

// The same features, spread over several processes.
pub mod cluster;

mod app;

pub use self::app::{App, Settings, Status};
