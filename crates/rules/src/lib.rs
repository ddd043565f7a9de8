//! The rules of the game. Pure: no clock, no I/O and no randomness but what a seed gives.
//!
//! [`Position`] is the board at one moment, [`Record`] is a game's map and moves, and [`Match`] is
//! a game that is being played.
//!
//! A small function that the engine calls in a loop needs `#[inline]`, or it may not be inlined
//! into another crate.

mod cell;
mod cell_set;
mod dice;
mod direction;
mod game_match;
mod map;
mod outcome;
mod playout;
mod position;
mod position_line;
mod reach;
mod record;
mod record_file;
mod recorded_game;
mod review;
mod seat;
mod series;
mod shape;
mod snake;
mod space;
mod statistics;
mod territory;
pub mod tuning;
mod turn_request;

pub use cell::{COLS, Cell, ROWS};
pub use cell_set::CellSet;
pub use dice::{Dice, Seed};
pub use direction::{Direction, Directions};
pub use game_match::{Answer, Choice, Match};
pub use map::{Map, WallCount};
pub use outcome::{GameResult, Loser, Outcome, Reason};
pub use playout::Sample;
pub use position::{Position, grows_on};
pub use position_line::PositionLine;
pub use record::{Record, RecordError};
pub use record_file::{read_records, records_in};
pub use recorded_game::RecordedGame;
pub use review::{Blunder, blunders};
pub use seat::{PerSeat, Seat};
pub use series::{Score, Verdict, seed_and_seat};
pub use snake::Snake;
pub use space::Measured;
pub use statistics::{SPRT_ELO, elo};
pub use turn_request::{BadBudget, Budget, Memory, TurnRequest};
