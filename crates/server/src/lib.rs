//! What the site does, with no HTTP in it. [`App`] holds a service for each feature.
//!
//! Each module may import only those that are listed before it. `tests/layers.rs` checks that.
// An optimised build works out the layout of deeply nested futures.
#![recursion_limit = "256"]

// What every feature needs.
pub mod common;

// Who is calling, and what they may do.
pub mod access;

// Plays one turn of a bot.
pub mod runner;

// Users' bots.
pub mod bots;

// The lessons' goals, and each user's progress.
pub mod lessons;

// Finished games.
pub mod games;

// Games that are played over sockets, and the lobby that leads to them.
pub mod live;

// Backups, and the check of the site's health.
pub mod hosting;

// Users' accounts. A ban or a new password closes the user's sockets, so this comes after `live`.
pub mod accounts;

// Classes and their people. A class makes accounts, so this comes after `accounts`.
pub mod classes;

// The ladder, rankings and tournaments.
pub mod competition;

// A user's data as one download. It reads from every feature above.
pub mod export;

// The same features, spread over several processes.
pub mod cluster;

// Puts it all together.
mod app;

pub use self::app::{App, Settings, Status};
