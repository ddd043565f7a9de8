//! The bot engine, called directly.
#![allow(clippy::unwrap_used, reason = "a panic is how a test's helper fails")]

mod bot_api;
mod budget;
mod checker;
mod habits;
mod language;
mod profile;
mod reference;
mod scoring;
mod script;
