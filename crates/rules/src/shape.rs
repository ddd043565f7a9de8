//! Measures of how roomy a set of cells is. A snake can turn round in a room, but not in a corridor
//! of the same size.

use crate::{CellSet, Direction, Measured};

impl CellSet {
    /// How many pairs of its cells are neighbours.
    #[inline]
    pub fn links(self) -> u32 {
        (self & self.shift(Direction::Left)).len() + (self & self.shift(Direction::Up)).len()
    }

    /// How many squares of two by two it holds. They may overlap.
    #[inline]
    pub fn blocks(self) -> u32 {
        let pairs = self & self.shift(Direction::Left);
        (pairs & pairs.shift(Direction::Up)).len()
    }

    /// The cells of the board that have at least two neighbours in the set.
    #[inline]
    pub(super) fn with_two_ways_in(self) -> Self {
        let [up, right, down, left] = Direction::ALL.map(|way| self.shift(way));
        (up & down) | (left & right) | ((up | down) & (left | right))
    }

    /// The set without its dead ends, however long: the loops, and the corridors that join them to
    /// each other or to `entrance`, which is left out.
    #[inline]
    pub fn core(self, entrance: Self) -> Measured<Self> {
        let mut core = self - entrance;
        let mut steps = 1;
        loop {
            let trimmed = core & (core | entrance).with_two_ways_in();
            if trimmed == core {
                return Measured { value: core, steps };
            }
            core = trimmed;
            steps += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cell;

    /// The cells marked `o`, with the picture's top left at (0, 0).
    fn drawn(rows: &[&str]) -> CellSet {
        let cells = Cell::all().filter(|cell| {
            let row = rows.get(usize::from(cell.row()));
            row.and_then(|row| row.as_bytes().get(usize::from(cell.col()))) == Some(&b'o')
        });
        cells.collect()
    }

    #[test]
    fn links_and_blocks_do_not_wrap_round_the_board() {
        assert_eq!(CellSet::BOARD.links(), 13 * 13 + 12 * 14);
        assert_eq!(CellSet::BOARD.blocks(), 12 * 13);
        let sides = drawn(&["o            o"; 3]);
        assert_eq!((sides.links(), sides.blocks()), (4, 0));
    }

    #[test]
    fn the_core_keeps_loops_and_the_way_to_them() {
        #[rustfmt::skip]
        let set = drawn(&[
            " oooo oo",
            "  o o oo",
            "  o ooo ",
            " oo   o ",
        ]);
        let core = drawn(&[" oooo oo", "    o oo", "    ooo "]);
        assert_eq!(set.core(drawn(&["o"])).value, core);
        assert_eq!(set.core(CellSet::EMPTY).value, drawn(&["      oo"; 2]));
    }
}
