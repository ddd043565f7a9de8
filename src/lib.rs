//! The inside of the `kob` binary and its two browser bundles. This library is an implementation
//! detail with no stable interface: the commands, the HTTP API and the bot API are the public ones.
#![doc(hidden)]
#![recursion_limit = "256"]

pub mod protocol;
pub mod rules;

#[cfg(feature = "bots")]
pub mod bots;

#[cfg(feature = "site")]
include!(concat!(env!("OUT_DIR"), "/i18n.rs"));
#[cfg(feature = "site")]
pub mod api;
#[cfg(feature = "site")]
pub mod ui;
#[cfg(feature = "site")]
pub mod wording;

#[cfg(feature = "server")]
pub mod cli;
#[cfg(feature = "server")]
pub mod manual;
#[cfg(feature = "server")]
pub mod sandbox;
#[cfg(feature = "server")]
pub mod server;
