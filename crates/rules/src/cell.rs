use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Direction;

pub const ROWS: u8 = 13;
pub const COLS: u8 = 14;

/// A cell of the board, border included. Cells are numbered row by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "(i64, i64)", into = "(i64, i64)")]
pub struct Cell(u8);

impl Cell {
    pub const COUNT: usize = ROWS as usize * COLS as usize;

    /// `None` off the board.
    #[inline]
    pub const fn new(row: i64, col: i64) -> Option<Self> {
        if 0 <= row && row < ROWS as i64 && 0 <= col && col < COLS as i64 {
            Some(Self::at(row as u8, col as u8))
        } else {
            None
        }
    }

    /// For a row and column that are known to be on the board.
    #[inline]
    pub(super) const fn at(row: u8, col: u8) -> Self {
        Self(row * COLS + col)
    }

    #[inline]
    pub(super) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::from_index)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub const fn row(self) -> u8 {
        self.0 / COLS
    }

    #[inline]
    pub const fn col(self) -> u8 {
        self.0 % COLS
    }

    /// The colour of the cell on a checkerboard. Every step changes it.
    #[inline]
    pub const fn is_even(self) -> bool {
        (self.row() + self.col()).is_multiple_of(2)
    }

    pub const fn is_border(self) -> bool {
        self.row() == 0 || self.row() == ROWS - 1 || self.col() == 0 || self.col() == COLS - 1
    }

    /// The cell that this one becomes when the board is turned half round.
    pub const fn opposite(self) -> Self {
        Self::from_index(Self::COUNT - 1 - self.index())
    }

    /// The neighbour of a cell inside the border, where every living head is.
    #[inline]
    pub(super) const fn step(self, way: Direction) -> Self {
        const OFFSETS: [i8; 4] = [-(COLS as i8), 1, COLS as i8, -1];
        Self(self.0.wrapping_add_signed(OFFSETS[way as usize]))
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.row(), self.col())
    }
}

impl From<Cell> for (i64, i64) {
    #[inline]
    fn from(cell: Cell) -> Self {
        (cell.row().into(), cell.col().into())
    }
}

impl TryFrom<(i64, i64)> for Cell {
    type Error = &'static str;

    fn try_from((row, col): (i64, i64)) -> Result<Self, Self::Error> {
        Self::new(row, col).ok_or("the cell is off the board")
    }
}
