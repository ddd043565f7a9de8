use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64", into = "i64")]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub fn from_digit(digit: char) -> Option<Self> {
        i64::from(digit.to_digit(10)?).try_into().ok()
    }

    pub fn digit(self) -> char {
        char::from(b'0' + self as u8)
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// What one step adds to the row and to the column.
    pub fn offset(self) -> (i64, i64) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }
}

impl From<Direction> for i64 {
    fn from(way: Direction) -> Self {
        way as i64
    }
}

impl TryFrom<i64> for Direction {
    type Error = &'static str;

    fn try_from(number: i64) -> Result<Self, Self::Error> {
        match number {
            0..4 => Ok(Self::ALL[number as usize]),
            _ => Err("a direction is 0 (up), 1 (right), 2 (down) or 3 (left)"),
        }
    }
}

/// A set of directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Directions(u8);

/// For each set, twelve members in rotation: twelve divides evenly among one to four directions.
const ROTATIONS: [[Direction; 12]; 16] = {
    let mut table = [[Direction::Up; 12]; 16];
    let mut set = 1;
    while set < 16 {
        let (mut filled, mut way) = (0, 0);
        while filled < 12 {
            if set >> way & 1 == 1 {
                table[set][filled] = Direction::ALL[way];
                filled += 1;
            }
            way = (way + 1) % 4;
        }
        set += 1;
    }
    table
};

impl Directions {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn matching(test: impl Fn(Direction) -> bool) -> Self {
        let bit = |way: Direction| u8::from(test(way)) << way as u8;
        Self(
            bit(Direction::Up)
                | bit(Direction::Right)
                | bit(Direction::Down)
                | bit(Direction::Left),
        )
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> {
        let members = Direction::ALL.into_iter();
        members.filter(move |&way| self.0 >> way as u8 & 1 == 1)
    }

    /// A member chosen evenly by sixteen random bits, or up from the empty set.
    #[inline]
    pub(super) fn pick(self, random: u16) -> Direction {
        ROTATIONS[usize::from(self.0 & 15)][(usize::from(random) * 12) >> 16]
    }
}
