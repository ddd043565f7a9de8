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

    /// As a bot's code names it.
    pub fn name(self) -> &'static str {
        ["UP", "RIGHT", "DOWN", "LEFT"][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// What one step adds to the row and to the column.
    #[inline]
    pub fn offset(self) -> (i64, i64) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }
}

impl From<Direction> for i64 {
    #[inline]
    fn from(way: Direction) -> Self {
        way as i64
    }
}

impl TryFrom<i64> for Direction {
    type Error = &'static str;

    #[inline]
    fn try_from(number: i64) -> Result<Self, Self::Error> {
        match number {
            0..4 => Ok(Self::ALL[number as usize]),
            _ => Err("a direction is 0 (up), 1 (right), 2 (down) or 3 (left)"),
        }
    }
}

/// A set of directions, with a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Directions(u8);

/// Picking a random member of a set would take a count and a search. So each of the 16 sets has a
/// row here that repeats its members 12 times in all, which divides evenly by 1, 2, 3 or 4.
const REPEATED_MEMBERS: [[Direction; 12]; 16] = {
    let mut table = [[Direction::Up; 12]; 16];
    let mut set = 1;
    while set < 16 {
        let mut filled = 0;
        let mut way = 0;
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

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Direction> {
        let members = Direction::ALL.into_iter();
        members.filter(move |&way| self.0 >> way as u8 & 1 == 1)
    }

    /// The members, with `first` ahead of the rest if it is one.
    #[inline]
    pub fn starting_with(self, first: Option<Direction>) -> impl Iterator<Item = Direction> {
        let first = Self(self.0 & first.map_or(0, |way| 1 << way as u8));
        first.iter().chain(Self(self.0 ^ first.0).iter())
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// A member chosen evenly by sixteen random bits, or `Up` if the set is empty.
    #[inline]
    pub(super) fn pick(self, random: u16) -> Direction {
        REPEATED_MEMBERS[usize::from(self.0 & 15)][(usize::from(random) * 12) >> 16]
    }
}
