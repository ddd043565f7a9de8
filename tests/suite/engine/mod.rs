//! The rules and the bot engine, called directly.

mod bot_api;
mod budget;
mod errors;
mod isolation;
mod language;
mod reference;
mod rules;
