use std::{
    fmt,
    ops::{BitAnd, BitOr, BitXor, Sub},
};

use serde::{Deserialize, Serialize};

use crate::{COLS, Cell, Direction, Directions};

/// A set of cells as a bitboard: bit `n` is the cell with index `n`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellSet([u64; 3]);

/// The set of the cells that meet a condition, worked out at compile time.
macro_rules! cells_where {
    ($cell:ident => $condition:expr) => {{
        let mut set = CellSet::EMPTY;
        let mut index = 0;
        while index < Cell::COUNT {
            let $cell = Cell::from_index(index);
            if $condition {
                set.insert($cell);
            }
            index += 1;
        }
        set
    }};
}

/// The set of each single cell. Setting a bit by its index would force a set out of the registers
/// and into memory, so it is looked up here. Any `u8` is a valid index, which saves a bounds check.
static SINGLETONS: [CellSet; 256] = {
    let mut singletons = [CellSet::EMPTY; 256];
    let mut index = 0;
    while index < Cell::COUNT {
        singletons[index].insert(Cell::from_index(index));
        index += 1;
    }
    singletons
};

impl CellSet {
    pub const EMPTY: Self = Self([0; 3]);
    pub const BOARD: Self = cells_where!(_cell => true);
    pub const BORDER: Self = cells_where!(cell => cell.is_border());
    pub const EVEN: Self = cells_where!(cell => cell.is_even());
    const FIRST_COL: Self = cells_where!(cell => cell.col() == 0);
    const LAST_COL: Self = cells_where!(cell => cell.col() == COLS - 1);

    #[inline]
    pub fn of(cell: Cell) -> Self {
        SINGLETONS[cell.index()]
    }

    #[inline]
    pub const fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    #[inline]
    pub const fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] == 0
    }

    /// Every cell moved one step. What leaves the board is dropped.
    #[inline]
    pub fn shift(self, way: Direction) -> Self {
        match way {
            Direction::Up => self.shifted_to_lower(COLS),
            Direction::Right => (self - Self::LAST_COL).shifted_to_higher(1),
            Direction::Down => self.shifted_to_higher(COLS) & Self::BOARD,
            Direction::Left => (self - Self::FIRST_COL).shifted_to_lower(1),
        }
    }

    /// The set with its neighbours on the board.
    #[inline]
    pub fn spread(self) -> Self {
        let shifts = Direction::ALL.map(|way| self.shift(way));
        shifts.into_iter().fold(self, BitOr::bitor)
    }

    /// The cells next to those of the set. A row's end wraps round to the next row's start, so the
    /// answer is right only inside the border. That is all that a search of free cells needs.
    #[inline]
    pub(super) fn inner_neighbours(self) -> Self {
        self.shifted_to_lower(1)
            | self.shifted_to_higher(1)
            | self.shifted_to_lower(COLS)
            | self.shifted_to_higher(COLS)
    }

    /// The directions that lead into the set, from a cell inside the border.
    #[inline]
    pub(super) fn ways_in_from(&self, cell: Cell) -> Directions {
        // Four look-ups would be slow. The 32 bits that start at the cell above hold all four
        // neighbours, so they are taken in one piece, in which `cell` is bit number `COLS`.
        let above = cell.step(Direction::Up).index();
        let word = |index| u128::from(self.0[usize::min(index, 2)]);
        let two_words = word(above / 64 + 1) << 64 | word(above / 64);
        let window = (two_words >> (above % 64)) as u32;
        let centre = Cell::from_index(COLS.into());
        Directions::matching(|way| window >> centre.step(way).index() & 1 == 1)
    }

    pub(super) fn words(self) -> [u64; 3] {
        self.0
    }

    /// Adds `by` to the index of every cell.
    #[inline]
    fn shifted_to_higher(self, by: u8) -> Self {
        let [low, middle, high] = self.0;
        let carry = 64 - by;
        Self([low << by, middle << by | low >> carry, high << by | middle >> carry])
    }

    /// Subtracts `by` from the index of every cell.
    #[inline]
    fn shifted_to_lower(self, by: u8) -> Self {
        let [low, middle, high] = self.0;
        let carry = 64 - by;
        Self([low >> by | middle << carry, middle >> by | high << carry, high >> by])
    }
}

/// Implements an operator on sets by applying it to each pair of words.
macro_rules! word_by_word {
    ($operator:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl $operator for CellSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let word = |$a: u64, $b: u64| $word;
                let [a0, a1, a2] = self.0;
                let [b0, b1, b2] = other.0;
                Self([word(a0, b0), word(a1, b1), word(a2, b2)])
            }
        }
    };
}

word_by_word!(BitOr, bitor, |a, b| a | b);
word_by_word!(BitAnd, bitand, |a, b| a & b);
word_by_word!(BitXor, bitxor, |a, b| a ^ b);
word_by_word!(Sub, sub, |a, b| a & !b);

/// The cells of a set, row by row.
pub struct Cells(CellSet);

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let mut words = self.0.0.iter_mut().enumerate();
        let (index, word) = words.find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        // Clears the lowest bit that is set.
        *word &= *word - 1;
        Some(Cell::from_index(index * 64 + bit))
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline]
    fn into_iter(self) -> Cells {
        Cells(self)
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().map(Self::of).fold(Self::EMPTY, BitOr::bitor)
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
