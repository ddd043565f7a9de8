use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::UserId;

pub const USERNAME_LENGTH: RangeInclusive<usize> = 1..=32;
pub const NICKNAME_LENGTH: RangeInclusive<usize> = 1..=32;
pub const AVATAR_BYTES: usize = 5 << 20;
pub const PASSWORD_LENGTH: RangeInclusive<usize> = 8..=256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct User {
    pub id: UserId,
    pub username: String,
    pub nickname: String,
    pub rating: i32,
    /// `en` or `zh`, if they have chosen one.
    pub language: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub token: String,
    pub user: User,
}
