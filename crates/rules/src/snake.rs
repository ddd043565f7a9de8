use crate::{Cell, CellSet, Direction};

/// One snake of a position.
#[derive(Clone, Copy)]
pub struct Snake<'a> {
    /// Every cell that the head has been on, from the start.
    pub(super) trail: &'a [Cell],
    /// How many of them the tail has left.
    pub(super) left: usize,
}

impl<'a> Snake<'a> {
    pub fn head(self) -> Cell {
        self.trail[self.trail.len() - 1]
    }

    pub fn tail(self) -> Cell {
        self.trail[self.left]
    }

    /// Tail first.
    pub fn body(self) -> &'a [Cell] {
        &self.trail[self.left..]
    }

    pub fn cells(self) -> CellSet {
        self.body().iter().copied().collect()
    }

    /// The moves so far, oldest first.
    pub fn history(self) -> impl DoubleEndedIterator<Item = Direction> + 'a {
        self.trail.windows(2).filter_map(|step| {
            let mut ways = Direction::ALL.into_iter();
            ways.find(|&way| step[0].step(way) == step[1])
        })
    }
}
