//! What an admin sees.

use std::ops::{Add, RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::{BotId, Timestamp, UserId};

pub const INVITE_CODE_LENGTH: RangeInclusive<usize> = 4..=100;

/// Who may make an account.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RegistrationMode {
    #[default]
    Open,
    Invite,
    Closed,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Registration {
    pub mode: RegistrationMode,
    pub invite_code: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    #[serde(flatten)]
    pub activity: Activity,
    /// The server's cores or, in a cluster, the workers of all the runners.
    pub runner_cores: u64,
    #[serde(flatten)]
    pub backlog: Backlog,
    pub registration: Registration,
    /// Whether a flag sets it, so that the page cannot.
    pub registration_is_fixed: bool,
    pub backups: BackupStatus,
}

/// What the server is doing at this moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Activity {
    pub sockets: u64,
    pub live_games: u64,
    pub queued_players: u64,
    /// Games with a bot that wait to start, because as many as are allowed are running.
    pub waiting_games: u64,
    /// Bots' turns in live games that a worker is running.
    pub running_turns: u64,
    /// Those that wait for a free worker.
    pub waiting_turns: u64,
}

impl Add for Activity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            sockets: self.sockets + other.sockets,
            live_games: self.live_games + other.live_games,
            queued_players: self.queued_players + other.queued_players,
            waiting_games: self.waiting_games + other.waiting_games,
            running_turns: self.running_turns + other.running_turns,
            waiting_turns: self.waiting_turns + other.waiting_turns,
        }
    }
}

/// What the scheduler has still to play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backlog {
    /// Ladder bots whose rating needs more games.
    pub unsettled_bots: u64,
    /// Those that are planned or running.
    pub ladder_games: u64,
    pub tournament_games: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ManagedUser {
    pub id: UserId,
    pub username: String,
    pub nickname: String,
    pub admin: bool,
    #[serde(default)]
    pub teacher: bool,
    pub banned: bool,
    pub joined_at: Timestamp,
    pub bots: Vec<ManagedBot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ManagedBot {
    pub id: BotId,
    pub title: String,
    pub on_ladder: bool,
    pub paused: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewPassword {
    pub password: String,
}

/// The backups that the server makes by itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BackupStatus {
    /// False on PostgreSQL, or with `--backups off`.
    pub enabled: bool,
    pub latest: Option<Backup>,
    /// Why the last attempt failed, if it did.
    pub failure: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backup {
    pub file: String,
    pub made_at: Timestamp,
    pub bytes: u64,
}
