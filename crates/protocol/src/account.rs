use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{SessionId, Timestamp, TokenId, UserId};

pub const USERNAME_LENGTH: RangeInclusive<usize> = 1..=32;
pub const NICKNAME_LENGTH: RangeInclusive<usize> = 1..=32;
pub const AVATAR_BYTES: usize = 5 << 20;
pub const PASSWORD_LENGTH: RangeInclusive<usize> = 8..=256;
pub const TOKEN_NAME_LENGTH: RangeInclusive<usize> = 1..=100;
pub const TOKENS_PER_USER: u64 = 20;
/// The codes of the languages in `locales/`.
pub const LANGUAGES: [&str; 2] = ["en", "zh"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct User {
    pub id: UserId,
    pub username: String,
    pub nickname: String,
    pub rating: i32,
    /// `en` or `zh`, if they have chosen one.
    pub language: Option<String>,
    pub admin: bool,
    /// Whether they may make classes. An admin may too.
    #[serde(default)]
    pub teacher: bool,
    /// Their password is one that a class gave them. The pages ask for a new one first.
    #[serde(default)]
    pub must_choose_password: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub token: String,
    pub user: User,
}

/// One place where a user is signed in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActiveSession {
    pub id: SessionId,
    /// Such as `Firefox, Windows`. It is empty if the client did not say.
    pub device: String,
    pub address: String,
    /// To within an hour.
    pub used_at: Timestamp,
    /// Whether it is the caller's own.
    pub current: bool,
}

/// What a personal token may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TokenScope {
    /// Only what concerns bots and games. It cannot change the account, organise or administer.
    Bots,
    #[default]
    All,
}

/// A token for scripts, which lasts until it is revoked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PersonalToken {
    pub id: TokenId,
    pub name: String,
    pub scope: TokenScope,
    pub created_at: Timestamp,
}

/// The only time that the secret is shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewToken {
    #[serde(flatten)]
    pub about: PersonalToken,
    pub token: String,
}
