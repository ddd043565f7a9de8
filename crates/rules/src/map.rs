use serde::{Deserialize, Serialize};

use crate::{COLS, Cell, CellSet, Dice, PerSeat, ROWS, RecordError, Seat, Seed};

/// The walls and the two starts. The border is always walled, and the starts are two free cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Map {
    walls: CellSet,
    starts: PerSeat<Cell>,
}

impl Map {
    pub const STARTS: PerSeat<Cell> = PerSeat::new(Cell::at(ROWS - 2, 1), Cell::at(1, COLS - 2));

    /// The map of a seed. Seeds are stored, so this must give the same map in every release.
    pub fn generate(seed: Seed, inner_walls: WallCount) -> Self {
        let mut dice = Dice::for_map(seed);
        let reserved = CellSet::of(Self::STARTS.a) | CellSet::of(Self::STARTS.b);
        let wanted = CellSet::BORDER.len() + u32::from(inner_walls.0);
        // Walls go in as symmetric pairs. A map that parts the two starts is thrown away.
        loop {
            let mut walls = CellSet::BORDER;
            while walls.len() < wanted {
                let cell = Cell::from_index(dice.below(Cell::COUNT as u64) as usize);
                if !reserved.contains(cell) {
                    walls.insert(cell);
                    walls.insert(cell.opposite());
                }
            }
            let reachable = (CellSet::BOARD - walls).region(Self::STARTS.a).value;
            if reachable.contains(Self::STARTS.b) {
                return Self { walls, starts: Self::STARTS };
            }
        }
    }

    /// Reads a map as records give it: a digit for each cell, and each start as row and column.
    pub fn parse(digits: &str, starts: PerSeat<(i64, i64)>) -> Result<Self, RecordError> {
        let length = digits.chars().count();
        if length != Cell::COUNT {
            return Err(RecordError::MapLength(length));
        }
        let mut walls = CellSet::EMPTY;
        for (cell, digit) in Cell::all().zip(digits.chars()) {
            match digit {
                '1' => walls.insert(cell),
                '0' if cell.is_border() => return Err(RecordError::OpenBorder(cell)),
                '0' => {}
                other => return Err(RecordError::MapDigit(other)),
            }
        }
        let start = |seat: Seat| {
            let (row, col) = starts[seat];
            let free = Cell::new(row, col).filter(|&cell| !walls.contains(cell));
            free.ok_or(RecordError::StartNotFree { seat, row, col })
        };
        let starts = PerSeat::new(start(Seat::A)?, start(Seat::B)?);
        if starts.a == starts.b {
            return Err(RecordError::SharedStart);
        }
        Ok(Self { walls, starts })
    }

    pub fn walls(&self) -> CellSet {
        self.walls
    }

    pub fn starts(&self) -> PerSeat<Cell> {
        self.starts
    }

    pub fn digits(&self) -> String {
        let digit = |cell| if self.walls.contains(cell) { '1' } else { '0' };
        Cell::all().map(digit).collect()
    }
}

/// How many inner walls a map has: an even number up to 40.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct WallCount(u8);

impl WallCount {
    pub const NONE: Self = Self(0);
    pub const STANDARD: Self = Self(20);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..=40).step_by(2).map(Self)
    }

    pub fn get(self) -> u8 {
        self.0
    }
}

impl Default for WallCount {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl TryFrom<u8> for WallCount {
    type Error = &'static str;

    fn try_from(count: u8) -> Result<Self, Self::Error> {
        let known = Self::all().find(|known| known.0 == count);
        known.ok_or("the number of inner walls is even, from 0 to 40")
    }
}
