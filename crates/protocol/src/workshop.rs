//! What the workshop asks of the server.

use std::ops::RangeInclusive;

use kob_rules::{Budget, Direction, Memory, Reason, Seed};
use serde::{Deserialize, Serialize};

use crate::{Bot, BotId, PinId, SealKey};

pub const PINS_PER_BOT: u64 = 50;
pub const PIN_NAME_LENGTH: RangeInclusive<usize> = 0..=100;

/// All that the workshop's page needs in order to open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Workbench {
    /// `None` for a bot that is not saved yet.
    pub bot: Option<Bot>,
    pub own_bots: Vec<OwnBot>,
    pub budget: Budget,
    /// Encrypts the caller's drafts in the browser's storage, since a computer may be shared.
    pub draft_key: SealKey,
}

/// A bot of the author's, with the versions that it can be played against in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnBot {
    pub id: BotId,
    pub title: String,
    pub version: i32,
    pub oldest_version: i32,
}

impl Workbench {
    /// The server cannot tell guests apart, so their drafts are no secret from each other.
    pub const GUEST_KEY: SealKey = SealKey([0; 32]);

    pub fn of_a_guest() -> Self {
        Self {
            bot: None,
            own_bots: Vec::new(),
            budget: Budget::STANDARD,
            draft_key: Self::GUEST_KEY,
        }
    }
}

/// A position, and the moves that the bot's author would accept in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    pub id: PinId,
    pub name: String,
    /// A KOB position line.
    pub position: String,
    pub seed: Seed,
    pub memory: Memory,
    pub accepted: Vec<Direction>,
}

/// The answer of a bot whose code stays on the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SparringMove {
    pub direction: Option<Direction>,
    /// Why there is no direction.
    pub forfeit: Option<Reason>,
    /// Its `this`, sealed, to send with the next position.
    pub memory: Option<String>,
}
