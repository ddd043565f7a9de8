//! The rules of the game. Pure: no clock, no I/O and no randomness but what a seed gives.

mod cell;
mod cell_set;
mod dice;
mod direction;
mod map;
mod outcome;
mod playout;
mod position;
mod position_line;
mod record;
mod record_file;
mod seat;
mod series;
mod snake;
mod space;
mod statistics;
mod territory;

pub use cell::{COLS, Cell, ROWS};
pub use cell_set::CellSet;
pub use dice::{Dice, Seed};
pub use direction::{Direction, Directions};
pub use map::{Map, WallCount};
pub use outcome::{Loser, Outcome, Reason};
pub use playout::Sample;
pub use position::{Position, grows_on};
pub use position_line::PositionLine;
pub use record::{Record, RecordError};
pub use record_file::read_records;
pub use seat::{PerSeat, Seat};
pub use series::{Score, Verdict, fixture};
pub use snake::Snake;
pub use space::Measured;
pub use statistics::{SPRT_ELO, elo};
