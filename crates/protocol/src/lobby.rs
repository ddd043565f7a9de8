//! What a person is doing in live play. The server sends it whole, and a page shows nothing else.

use kob_rules::WallCount;
use serde::{Deserialize, Serialize};

use crate::{BotId, ChallengeId, GameId};

/// `challenge` in a game's states is the link that led to it, or to the game of which it is a rematch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum LobbyState {
    #[default]
    Idle,
    Queued {
        bot: Option<BotId>,
    },
    OfferingLink {
        challenge: ChallengeId,
        bot: Option<BotId>,
        walls: WallCount,
    },
    /// A game is agreed, and has not started.
    Waiting {
        /// `None` in the moment that an ordinary start takes.
        on: Option<WaitingOn>,
        challenge: Option<ChallengeId>,
    },
    Playing {
        game: GameId,
        challenge: Option<ChallengeId>,
    },
    /// Their last game is over, and they have not moved on.
    AtResult {
        game: GameId,
        aborted: bool,
        rematch: RematchState,
        challenge: Option<ChallengeId>,
    },
}

impl LobbyState {
    /// The person's own game, live or finished.
    pub fn game(&self) -> Option<GameId> {
        match self {
            Self::Playing { game, .. } | Self::AtResult { game, .. } => Some(*game),
            _ => None,
        }
    }

    pub fn challenge(&self) -> Option<&ChallengeId> {
        match self {
            Self::Idle | Self::Queued { .. } => None,
            Self::OfferingLink { challenge, .. } => Some(challenge),
            Self::Waiting { challenge, .. }
            | Self::Playing { challenge, .. }
            | Self::AtResult { challenge, .. } => challenge.as_ref(),
        }
    }

    pub fn rematch(&self) -> RematchState {
        match self {
            Self::AtResult { rematch, .. } => *rematch,
            _ => RematchState::Closed,
        }
    }

    /// Whether they have asked for a new game that has not started. A rematch offer does not count.
    pub fn awaits_a_game(&self) -> bool {
        matches!(self, Self::Queued { .. } | Self::OfferingLink { .. } | Self::Waiting { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WaitingOn {
    /// The bots that are playing already fill the cores or, in a cluster, there is no runner.
    Runner,
    /// The other player is not connected, or is not looking.
    Opponent,
    /// The receiver has said that they are not looking.
    You,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RematchState {
    /// Either player may ask.
    Open,
    /// The receiver has asked, and waits for an answer.
    Offering,
    /// The other player has asked.
    Offered,
    /// The other player has moved on, or the time for one is over.
    Closed,
}

/// Where a game stands among those that wait for the runner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlaceInLine {
    /// The next game to start has 1.
    pub place: u32,
    /// `None` while there is no runner.
    pub estimate_ms: Option<u64>,
}
