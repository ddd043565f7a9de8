use serde::{Deserialize, Serialize};

use crate::{PerSeat, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loser {
    A,
    B,
    /// A draw.
    #[serde(rename = "all")]
    Both,
}

impl Loser {
    /// From whether each seat lost. `None` if neither did.
    #[inline]
    pub fn among(lost: PerSeat<bool>) -> Option<Self> {
        match (lost.a, lost.b) {
            (false, false) => None,
            (true, false) => Some(Self::A),
            (false, true) => Some(Self::B),
            (true, true) => Some(Self::Both),
        }
    }

    #[inline]
    pub fn only(seat: Seat) -> Self {
        match seat {
            Seat::A => Self::A,
            Seat::B => Self::B,
        }
    }

    #[inline]
    pub fn includes(self, seat: Seat) -> bool {
        self != Self::only(seat.other())
    }

    #[inline]
    pub fn result_for(self, seat: Seat) -> GameResult {
        match self {
            Self::Both => GameResult::Draw,
            _ if self.includes(seat) => GameResult::Loss,
            _ => GameResult::Win,
        }
    }

    pub fn winner(self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| !self.includes(seat))
    }
}

/// How a game ended for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameResult {
    Win,
    Draw,
    Loss,
}

impl GameResult {
    /// The same game's result for the other player.
    pub fn opposite(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Draw => Self::Draw,
            Self::Loss => Self::Win,
        }
    }

    /// 1, 0 or -1, as bots are told it.
    #[inline]
    pub fn sign(self) -> i8 {
        match self {
            Self::Win => 1,
            Self::Draw => 0,
            Self::Loss => -1,
        }
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Crash,
    Timeout,
    Resign,
    BotError,
    BotBudget,
    BotTime,
    BotMemory,
    /// The server could not finish the game. Nobody lost.
    Aborted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` if the game was aborted.
    pub loser: Option<Loser>,
    pub reason: Reason,
}

impl Outcome {
    pub const ABORTED: Self = Self { loser: None, reason: Reason::Aborted };

    pub fn new(loser: Loser, reason: Reason) -> Self {
        Self { loser: Some(loser), reason }
    }

    /// The outcome if either seat gave no valid move. If both failed, A's reason stands for both.
    pub fn of_forfeits(reasons: PerSeat<Option<Reason>>) -> Option<Self> {
        let loser = Loser::among(reasons.map(|reason| reason.is_some()))?;
        Some(Self::new(loser, reasons.a.or(reasons.b)?))
    }
}
