//! The messages on `/ws/bot`. docs/remote-bots.md describes them for people who write clients.

use kob_rules::{Direction, GameResult, Reason, Seat};
use serde::{Deserialize, Serialize};

use crate::{ApiError, BotId, GameId, MEMORY_BYTES};

/// Room for the largest memory, with every character escaped.
pub const REMOTE_MESSAGE_BYTES: usize = 8 * MEMORY_BYTES;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToRemoteBot {
    Ready {
        bot: BotId,
        title: String,
        turn_ms: u64,
    },
    /// It has no seed, from which the opponent's random numbers could be predicted.
    Turn {
        id: u64,
        position: String,
        memory: Option<String>,
    },
    Start(RemoteGame),
    End {
        #[serde(flatten)]
        game: RemoteGame,
        /// `None` if the game was aborted.
        result: Option<RemoteResult>,
        reason: Reason,
        turns: u32,
    },
    Error(ApiError),
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RemoteGame {
    /// Only a live game has an id while it is played.
    pub game: Option<GameId>,
    pub seat: Seat,
    pub opponent: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RemoteResult {
    Win,
    Draw,
    Loss,
}

impl From<GameResult> for RemoteResult {
    fn from(result: GameResult) -> Self {
        match result {
            GameResult::Win => Self::Win,
            GameResult::Draw => Self::Draw,
            GameResult::Loss => Self::Loss,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromRemoteBot {
    Move {
        id: u64,
        direction: Direction,
        /// It comes back with the game's next turn.
        #[serde(default)]
        memory: Option<String>,
    },
    Forfeit {
        id: u64,
    },
}
