//! Games of every kind. A game is a row of `games`, and a row of `game_players` for each seat.

mod deleting;
mod inserting;
mod lists;
mod live;
mod rating_history;
mod reading;

pub use self::inserting::PlayedGame;
pub(crate) use self::{
    inserting::{GameCause, insert_played_game},
    reading::seats_of_bot,
};
