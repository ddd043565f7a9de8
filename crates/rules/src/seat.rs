use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// A is blue and starts at the bottom left. B is red and starts at the top right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Seat {
    A,
    B,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }
}

/// One value for each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerSeat<T> {
    pub a: T,
    pub b: T,
}

impl<T> PerSeat<T> {
    pub const fn new(a: T, b: T) -> Self {
        Self { a, b }
    }

    /// `mine` in the given seat and `theirs` in the other.
    pub fn seen_from(seat: Seat, mine: T, theirs: T) -> Self {
        match seat {
            Seat::A => Self::new(mine, theirs),
            Seat::B => Self::new(theirs, mine),
        }
    }

    #[inline]
    pub fn from_fn(mut value: impl FnMut(Seat) -> T) -> Self {
        Self::new(value(Seat::A), value(Seat::B))
    }

    #[inline]
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> PerSeat<U> {
        PerSeat::new(change(self.a), change(self.b))
    }

    pub fn as_ref(&self) -> PerSeat<&T> {
        PerSeat::new(&self.a, &self.b)
    }

    pub fn seat_where(&self, test: impl Fn(&T) -> bool) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| test(&self[seat]))
    }
}

impl<T> PerSeat<Option<T>> {
    /// The two values, once each seat has one.
    pub fn both(self) -> Option<PerSeat<T>> {
        Some(PerSeat::new(self.a?, self.b?))
    }
}

impl<T> Index<Seat> for PerSeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        match seat {
            Seat::A => &self.a,
            Seat::B => &self.b,
        }
    }
}

impl<T> IndexMut<Seat> for PerSeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        match seat {
            Seat::A => &mut self.a,
            Seat::B => &mut self.b,
        }
    }
}
