use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{BotId, Failure, Timestamp};

pub const BOTS_PER_USER: u64 = 50;
pub const TITLE_LENGTH: RangeInclusive<usize> = 1..=100;
pub const DESCRIPTION_LENGTH: RangeInclusive<usize> = 0..=300;
pub const CODE_BYTES: usize = 64 * 1024;

/// What a new bot starts from.
pub const STARTER_CODE: &str = include_str!("../bots/starter.rhai");

/// A bot as its owner sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bot {
    pub id: BotId,
    pub title: String,
    pub description: String,
    pub code: String,
    /// From 1. It rises with every save that changes the code.
    pub version: i32,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
    /// Why the code does not compile. Such a bot can be saved, but cannot play.
    pub compile_error: Option<Failure>,
}
