use std::{fmt, str::FromStr};

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use serde::{Deserialize, Serialize};

use crate::Seat;

/// What a game's map and its bots' random numbers come from. It stays below 2^53, so that
/// JavaScript reads it exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Seed(u64);

#[derive(Debug, thiserror::Error)]
#[error("a seed is a whole number from 0 to {}", Seed::MAX)]
pub struct BadSeed;

impl Seed {
    const MAX: u64 = (1 << 53) - 1;

    /// The seed made of the low 53 bits.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits & Self::MAX)
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    pub fn plus(self, offset: u64) -> Self {
        Self::from_bits(self.0.wrapping_add(offset))
    }
}

impl TryFrom<u64> for Seed {
    type Error = BadSeed;

    fn try_from(number: u64) -> Result<Self, BadSeed> {
        (number <= Self::MAX).then_some(Self(number)).ok_or(BadSeed)
    }
}

impl FromStr for Seed {
    type Err = BadSeed;

    fn from_str(text: &str) -> Result<Self, BadSeed> {
        text.parse::<u64>().map_err(|_| BadSeed)?.try_into()
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A stream of random numbers. Stored seeds depend on every detail of it, so it must not change.
#[derive(Clone)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn for_map(seed: Seed) -> Self {
        Self::new(seed, 0, 0)
    }

    pub fn for_turn(seed: Seed, seat: Seat, turn: u8) -> Self {
        Self::new(seed, 1 + seat as u8, turn)
    }

    /// `purpose` keeps the streams apart: 0 for the map, 1 for A's bot and 2 for B's.
    fn new(seed: Seed, purpose: u8, turn: u8) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.0.to_le_bytes());
        key[8] = purpose;
        key[9] = turn;
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A number from 0 to `bound - 1`.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// Sixteen random bits for each seat, from one draw.
    #[inline]
    pub(super) fn two_rolls(&mut self) -> (u16, u16) {
        let bits = self.0.next_u32();
        (bits as u16, (bits >> 16) as u16)
    }
}
