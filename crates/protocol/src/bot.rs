use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{BotId, BotKind, Failure, FieldedBot, Timestamp, UserId};

pub const BOTS_PER_USER: u64 = 50;
pub const LADDER_BOTS_PER_USER: u64 = 3;
pub const TITLE_LENGTH: RangeInclusive<usize> = 1..=100;
pub const DESCRIPTION_LENGTH: RangeInclusive<usize> = 0..=300;
pub const CODE_BYTES: usize = 64 * 1024;

/// Of the key with which a request to create a bot can be repeated.
pub const CREATION_KEY_BYTES: usize = 64;

/// What a new bot starts from.
pub const STARTER_CODE: &str = include_str!("starter.rhai");

/// A bot with its code: for its owner or, if it is shared, for any user.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bot {
    pub id: BotId,
    pub title: String,
    pub description: String,
    /// See [`crate::BotSource`].
    pub code: String,
    #[serde(default)]
    pub kind: BotKind,
    /// Whether a remote bot is connected.
    #[serde(default)]
    pub online: bool,
    /// From 1. It rises with every save that changes the code.
    pub version: i32,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
    /// Why the code does not compile. Such a bot can be saved, but cannot play.
    pub compile_error: Option<Failure>,
    pub owner: UserId,
    /// Whether other users may read and fork its latest version.
    pub shared: bool,
    /// The version that is on the ladder, if one is.
    pub ladder_version: Option<i32>,
    /// Whether an admin has stopped it from playing on the server.
    pub paused: bool,
    /// The ladder has stopped playing it. Only the list of the owner's bots says so.
    #[serde(default)]
    pub paused_for_forfeits: bool,
    /// Every version from this one on is kept. An earlier one is only if it was in use when the rest
    /// were deleted.
    #[serde(default)]
    pub oldest_version: i32,
    /// It rises with every save, even of only the title.
    #[serde(default)]
    pub revision: i64,
}

impl Bot {
    /// The bot as a game would name it, with its latest version.
    pub fn fielded(&self) -> FieldedBot {
        FieldedBot {
            id: self.id,
            title: self.title.clone(),
            version: self.version,
            kind: self.kind,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub version: i32,
    pub code: String,
    pub compile_error: Option<Failure>,
    pub created_at: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VersionSummary {
    pub version: i32,
    pub compiles: bool,
    pub lines: u32,
    pub created_at: Timestamp,
}

#[derive(Serialize, Deserialize)]
pub struct UploadedModule {
    /// To save a bot with.
    pub code: String,
}

/// Another user's bot that can be played against.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Partner {
    pub id: BotId,
    pub title: String,
    pub description: String,
    /// The version that plays.
    pub version: i32,
    pub owner: UserId,
    pub nickname: String,
    /// If not, it plays from the server.
    pub shared: bool,
    pub kind: BotKind,
    /// Whether a remote bot is connected.
    pub online: bool,
}
