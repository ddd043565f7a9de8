//! What a bot is asked in one turn. A request carries all of the turn's state, so any worker can
//! take it.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{PositionLine, Seed};

/// How many operations a bot may use in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Budget(u64);

#[derive(Debug, thiserror::Error)]
#[error("a budget is a number of operations from 1 to {}", Budget::MAX)]
pub struct BadBudget;

impl Budget {
    pub const STANDARD: Self = Self(1_000_000);
    const MAX: u64 = 1_000_000_000;

    /// For a number in the source. Users' numbers go through `try_from`.
    pub const fn fixed(ops: u64) -> Self {
        assert!(ops >= 1 && ops <= Self::MAX);
        Self(ops)
    }

    pub const fn ops(self) -> u64 {
        self.0
    }

    /// One operation can be slow, so the count alone does not bound a turn's time. The backstop is
    /// the CPU time at which a turn is stopped whatever its count: 2 s for a standard budget, and
    /// more in proportion for a raised one.
    pub fn backstop_ms(self) -> u64 {
        const OPS_PER_MS: u64 = 500;
        self.max(Self::STANDARD).0 / OPS_PER_MS
    }

    /// The same for a web worker. It is slower, and has only the wall clock to go by.
    pub fn browser_backstop_ms(self) -> f64 {
        2.5 * self.backstop_ms() as f64
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl FromStr for Budget {
    type Err = BadBudget;

    fn from_str(text: &str) -> Result<Self, BadBudget> {
        text.replace(['_', ','], "").parse::<u64>().map_err(|_| BadBudget)?.try_into()
    }
}

impl TryFrom<u64> for Budget {
    type Error = BadBudget;

    fn try_from(ops: u64) -> Result<Self, BadBudget> {
        (1..=Self::MAX).contains(&ops).then_some(Self(ops)).ok_or(BadBudget)
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A bot's `this` as JSON, or nothing while it is an empty map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory(pub Option<String>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnRequest {
    pub line: PositionLine,
    pub seed: Seed,
    pub budget: Budget,
    pub memory: Memory,
}
