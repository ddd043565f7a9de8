//! How the bot ladder rates its bots and pairs them.
//!
//! A new version of a bot is first *placed*, by a fixed number of games. It then *settles*: it plays
//! on while its rating is uncertain. After that it plays only when another bot needs an opponent.

mod bot_rating;
mod game;
pub mod pairing;
mod refit;
#[cfg(test)]
mod simulation;
mod wait;

pub use self::{
    bot_rating::BotRating,
    game::{BotInGame, rate_game},
    refit::Meeting,
    wait::{PlacingBot, placement_seconds_left},
};
