//! Flood fills: which cells are connected, and how far apart they are.

use crate::{Cell, CellSet, Position, Seat};

/// The answer of a flood, with the number of steps that it took. Bots pay by the step.
#[derive(Clone, Copy, Debug)]
pub struct Measured<T> {
    pub value: T,
    pub steps: u32,
}

impl<T> Measured<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Measured<U> {
        Measured { value: change(self.value), steps: self.steps }
    }
}

/// The cells of `within` that are connected to `from`. Each step spreads the whole front at once.
#[inline]
fn flood(
    from: CellSet,
    within: CellSet,
    neighbours: impl Fn(CellSet) -> CellSet,
) -> Measured<CellSet> {
    let mut front = from & within;
    let mut unreached = within ^ front;
    let mut steps = 0;
    while !front.is_empty() {
        front = neighbours(front) & unreached;
        unreached = unreached ^ front;
        steps += 1;
    }
    Measured { value: within ^ unreached, steps }
}

impl CellSet {
    /// The cells of the set that are connected to `cell` or to a neighbour of it.
    pub fn region(self, cell: Cell) -> Measured<Self> {
        self.connected_to(Self::of(cell).spread())
    }

    /// The connected part of the set that has the most cells, or the first of several, row by row.
    #[inline]
    pub fn largest_region(self) -> Measured<Self> {
        let mut largest = Self::EMPTY;
        let mut rest = self;
        let mut steps = 0;
        while rest.len() > largest.len()
            && let Some(first) = rest.into_iter().next()
        {
            let region = rest.connected_to(Self::of(first));
            steps += region.steps;
            rest = rest - region.value;
            if region.value.len() > largest.len() {
                largest = region.value;
            }
        }
        Measured { value: largest, steps }
    }

    /// The cells of the set that are connected to any of `seeds`.
    pub fn connected_to(self, seeds: Self) -> Measured<Self> {
        // The quicker way to find neighbours is wrong on the border.
        if (self & Self::BORDER).is_empty() {
            flood(seeds, self, Self::inner_neighbours)
        } else {
            flood(seeds, self, Self::spread)
        }
    }
}

impl Position {
    /// How many free cells are connected to `cell`, itself included. For a head, how many it can
    /// reach. For any other cell that is not free, none.
    pub fn area(&self, cell: Cell) -> Measured<u32> {
        let is_head = Seat::BOTH.iter().any(|&seat| self.head(seat) == cell);
        let seeds = if is_head { CellSet::of(cell).inner_neighbours() } else { CellSet::of(cell) };
        flood(seeds, self.free(), CellSet::inner_neighbours).map(CellSet::len)
    }

    /// The steps from one cell to another with only free cells between them.
    pub fn distance(&self, from: Cell, to: Cell) -> Measured<Option<u32>> {
        if from == to {
            return Measured { value: Some(0), steps: 0 };
        }
        let last_but_one = CellSet::of(to).spread();
        let mut front = CellSet::of(from);
        let mut unreached = self.free() - front;
        let mut steps = 1;
        while (front & last_but_one).is_empty() {
            front = front.inner_neighbours() & unreached;
            if front.is_empty() {
                return Measured { value: None, steps };
            }
            unreached = unreached ^ front;
            steps += 1;
        }
        Measured { value: Some(steps), steps }
    }
}
