//! The KOB position: one line that shows a running game to the player who is to move.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Direction, Map, PerSeat, Position, Record, RecordError, Seat};

/// A game that is not over, and the seat that is asked for a move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PositionLine {
    pub map: Map,
    pub steps: Vec<PerSeat<Direction>>,
    pub seat: Seat,
}

impl PositionLine {
    pub fn new(record: &Record, seat: Seat) -> Self {
        Self { map: record.map, steps: record.steps.clone(), seat }
    }

    pub fn position(&self) -> Position {
        Position::after(&self.map, &self.steps)
    }

    /// Whether this is a later turn of the game that `earlier` shows.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.map == earlier.map
            && self.seat == earlier.seat
            && self.steps.len() > earlier.steps.len()
            && self.steps.starts_with(&earlier.steps)
    }
}

impl FromStr for PositionLine {
    type Err = RecordError;

    fn from_str(line: &str) -> Result<Self, RecordError> {
        let parts: Vec<_> = line.split('#').map(str::trim).collect();
        let [digits, my_row, my_col, mine, their_row, their_col, theirs] = parts[..] else {
            return Err(RecordError::PositionShape);
        };
        let number = |text: &str, name| text.parse().map_err(|_| RecordError::NotANumber(name));
        let my_start = (number(my_row, "myRow")?, number(my_col, "myCol")?);
        let their_start = (number(their_row, "theirRow")?, number(their_col, "theirCol")?);
        // The line does not name the seat, but A starts further down or further left.
        let corner = |(row, col): (i64, i64)| (row, std::cmp::Reverse(col));
        let seat = if corner(my_start) > corner(their_start) { Seat::A } else { Seat::B };

        let map = Map::parse(digits, PerSeat::seen_from(seat, my_start, their_start))?;
        let bracketed = PerSeat::seen_from(seat, mine, theirs);
        let steps = bracketed.map(|steps| steps.strip_prefix('(')?.strip_suffix(')'));
        let steps = steps.both().ok_or(RecordError::PositionShape)?;
        let record = Record::with_steps(map, steps)?;
        let position = record.last_position();
        match position.loser() {
            Some(_) => Err(RecordError::AlreadyOver(position.turns_played())),
            None => Ok(Self { map, steps: record.steps, seat }),
        }
    }
}

impl fmt::Display for PositionLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.map.digits())?;
        for seat in [self.seat, self.seat.other()] {
            let start = self.map.starts()[seat];
            let steps: String = self.steps.iter().map(|moves| moves[seat].digit()).collect();
            write!(f, "#{}#{}#({steps})", start.row(), start.col())?;
        }
        Ok(())
    }
}
