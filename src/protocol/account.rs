use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::UserId;

pub const USERNAME_LENGTH: RangeInclusive<usize> = 1..=32;
pub const PASSWORD_LENGTH: RangeInclusive<usize> = 8..=256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct User {
    pub id: UserId,
    pub username: String,
    pub nickname: String,
    pub rating: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub token: String,
    pub user: User,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RankedPlayer {
    pub id: UserId,
    pub nickname: String,
    pub rating: i32,
    /// Rated games.
    pub games: i32,
    pub wins: i32,
    pub draws: i32,
    pub losses: i32,
}
