use serde::{Deserialize, Serialize};

use crate::UserId;

/// The disk space that counts against one user, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpaceUsed {
    /// Their versions and pins.
    pub bots: u64,
    /// The live and ladder games that they caused, and those of their tournaments.
    pub games: u64,
    /// The tournaments that they organise, with any code that those collected.
    pub tournaments: u64,
    pub avatar: u64,
}

impl SpaceUsed {
    pub fn total(self) -> u64 {
        self.bots + self.games + self.tournaments + self.avatar
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnStorage {
    pub used: SpaceUsed,
    pub quota: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SiteStorage {
    /// For each user.
    pub quota: u64,
    /// Those who use most, in order.
    pub users: Vec<UserStorage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UserStorage {
    pub id: UserId,
    pub username: String,
    pub used: SpaceUsed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deleted {
    pub deleted: u64,
}
