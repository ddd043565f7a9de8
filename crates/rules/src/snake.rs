use crate::{Cell, CellSet, Direction};

/// One snake of a position.
#[derive(Clone, Copy)]
pub struct Snake<'a> {
    /// Every cell that the head has been on, from the start.
    pub(super) trail: &'a [Cell],
    /// Where the body starts in the trail. The tail has moved out of the cells before it.
    pub(super) tail_index: usize,
}

impl<'a> Snake<'a> {
    #[inline]
    pub fn head(self) -> Cell {
        self.trail[self.trail.len() - 1]
    }

    #[inline]
    pub fn tail(self) -> Cell {
        self.trail[self.tail_index]
    }

    /// Tail first.
    #[inline]
    pub fn body(self) -> &'a [Cell] {
        &self.trail[self.tail_index..]
    }

    #[inline]
    pub fn cells(self) -> CellSet {
        self.body().iter().copied().collect()
    }

    /// The moves so far, oldest first.
    #[inline]
    pub fn history(self) -> impl DoubleEndedIterator<Item = Direction> + 'a {
        self.trail.windows(2).filter_map(|step| {
            let mut ways = Direction::ALL.into_iter();
            ways.find(|&way| step[0].step(way) == step[1])
        })
    }
}
