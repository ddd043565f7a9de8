//! Classes, their people, and rosters.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{ClassId, Player, Standing, UserId};

pub const CLASS_NAME_LENGTH: RangeInclusive<usize> = 1..=100;
pub const REAL_NAME_LENGTH: RangeInclusive<usize> = 0..=200;
/// Of a roster, and of a class's people.
pub const ROSTER_ROWS: usize = 2000;
pub const WORKBOOK_BYTES: usize = 2 << 20;
pub const CLASSES_PER_TEACHER: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClassRole {
    Teacher,
    Assistant,
    Student,
    /// A roster named their account. Staff see nothing of theirs until they accept.
    Invited,
}

impl ClassRole {
    pub fn has_joined(self) -> bool {
        self != Self::Invited
    }

    pub fn is_staff(self) -> bool {
        matches!(self, Self::Teacher | Self::Assistant)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Class {
    pub id: ClassId,
    pub name: String,
    pub archived: bool,
    /// The caller's. `None` for someone who only has the link.
    pub role: Option<ClassRole>,
    /// The secret part of the link to join. Only staff get it.
    pub key: Option<String>,
    /// Whether this class made the caller's account, which then cannot leave it.
    pub made_my_account: bool,
}

/// One person of a class, as its staff see them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: UserId,
    pub username: String,
    pub real_name: String,
    pub role: ClassRole,
    /// Whether this class made the account, and so may reset its password.
    pub made_here: bool,
}

/// How a class's students compare with each other, on the ladder and in live games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassRanking {
    /// Each student's best bot.
    pub bots: Vec<ClassRank>,
    pub players: Vec<ClassRank>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassRank {
    pub player: Player,
    /// For staff only.
    pub real_name: Option<String>,
    pub standing: Standing,
}

/// Columns count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RosterColumns {
    pub username: Option<usize>,
    pub name: Option<usize>,
    /// For a name that is split over two columns.
    pub second_name: Option<usize>,
    /// The first row is a header that was not recognised.
    pub skip_first: bool,
}

/// A table as it was understood, before anything is imported.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RosterPreview {
    /// One for each column. They are empty if the table has no header.
    pub headings: Vec<String>,
    pub columns: RosterColumns,
    pub rows: Vec<RosterRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RosterRow {
    /// As a spreadsheet numbers it.
    pub number: u64,
    pub username: String,
    pub real_name: String,
    pub fate: RowFate,
}

/// What importing would do with a row. Any of the last four stops the whole import.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RowFate {
    NewAccount,
    Invite,
    AlreadyIn,
    BadUsername,
    /// A spreadsheet has turned a long student number into one such as `2.02E+11`.
    RoundedNumber,
    BadName,
    Repeats {
        row: u64,
    },
}

impl RowFate {
    pub fn is_bad(self) -> bool {
        !matches!(self, Self::NewAccount | Self::Invite | Self::AlreadyIn)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slips {
    pub students: Vec<Slip>,
}

/// What a student needs in order to sign in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slip {
    pub username: String,
    pub real_name: String,
    /// Only for an account that is new, or has just been reset. It is not shown again.
    pub password: Option<String>,
}
