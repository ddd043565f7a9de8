//! Assignments, what students submit for them, and marks.

use std::ops::RangeInclusive;

use kob_rules::{GameResult, Record, Seat};
use serde::{Deserialize, Serialize};

use crate::{
    AllowedBots, AssignmentId, Class, ClassId, Failure, FieldedBot, House, Results, SubmissionId,
    Timestamp, UserId,
};

pub const ASSIGNMENT_NAME_LENGTH: RangeInclusive<usize> = 1..=100;
pub const BRIEF_LENGTH: RangeInclusive<usize> = 0..=20_000;
/// Against each opponent.
pub const ASSIGNMENT_GAMES: RangeInclusive<i32> = 1..=100;
/// Against each opponent. A student waits for these.
pub const MOST_PRACTICE_GAMES: i32 = 20;
pub const ASSIGNMENTS_PER_CLASS: u64 = 100;
/// Of one student for one assignment. Their last one before the deadline is kept too.
pub const SUBMISSIONS_KEPT: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    pub id: AssignmentId,
    pub class: ClassId,
    pub name: String,
    pub deadline: Timestamp,
    pub admits_late: bool,
    /// Whether students who are past their deadline may replay the marking games, and see late work's marks.
    pub is_released: bool,
    pub house: Vec<House>,
    /// Whether a bot of the staff's is an opponent too. Nobody is sent its code.
    pub has_hidden_bot: bool,
    pub allows: AllowedBots,
    /// Against each opponent.
    pub games: i32,
    pub pass_mark: i32,
    /// It counts up with each edit.
    pub revision: i32,
}

/// An assignment in its class's list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedAssignment {
    #[serde(flatten)]
    pub assignment: Assignment,
    /// `None` for staff.
    pub own: Option<OwnResult>,
}

/// An assignment as its page shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AssignmentView {
    #[serde(flatten)]
    pub assignment: Assignment,
    pub in_class: Class,
    /// Markdown.
    pub brief: String,
    /// Safe to put in a page: any HTML in the brief has become text.
    pub brief_html: String,
    /// Empty if there is none.
    pub starter: String,
    /// `None` for staff.
    pub own: Option<OwnResult>,
    /// The caller's, newest first.
    pub submissions: Vec<Submission>,
}

/// What a student may know of their own result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnResult {
    /// With their extension.
    pub deadline: Timestamp,
    pub is_past_deadline: bool,
    pub attempts: u32,
    /// The best practice score.
    pub best_score: Option<f64>,
    /// `None` until their deadline or, for late work, until the assignment is released.
    pub mark: Option<StudentMark>,
}

/// A frozen copy of one version of a bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    pub id: SubmissionId,
    pub bot: FieldedBot,
    pub submitted_at: Timestamp,
    /// 0 if it was on time.
    pub minutes_late: i64,
    /// Whether the mark is this one's.
    pub counts: bool,
    /// `None` if a newer submission came before these games were played.
    pub practice: Option<SeriesResult>,
}

/// The two sets of maps that a submission plays on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Maps {
    #[default]
    Practice,
    Marking,
}

/// A submission's games on one set of maps, so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeriesResult {
    /// Out of 100, with a draw as half a win. `None` until every game is played.
    pub score: Option<f64>,
    pub games: i32,
    #[serde(flatten)]
    pub results: Results,
    pub forfeits: i32,
    /// The cause of one of the forfeits.
    pub failure: Option<Failure>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StudentMark {
    /// `None` if nothing was submitted, or its games are still being played.
    pub score: Option<f64>,
    pub passed: bool,
    /// On the marking maps.
    pub played: Option<SeriesResult>,
    /// Set if staff have put `score` in place of the one that was played for.
    pub override_note: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Enrolment {
    Enrolled,
    Invited,
    Left,
    Deleted,
}

/// A row of the gradebook.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudentResult {
    /// `None` once the account has been deleted.
    pub user: Option<UserId>,
    pub username: String,
    pub real_name: String,
    pub enrolment: Enrolment,
    pub extension: Option<Timestamp>,
    pub attempts: u32,
    /// The one that counts or, if none does, the latest.
    pub submission: Option<Submission>,
    pub mark: StudentMark,
}

/// A game of a submission, in a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SubmissionGame {
    pub maps: Maps,
    /// From 0.
    pub number: i32,
    /// `None` for the hidden bot.
    pub opponent: Option<House>,
    pub result: GameResult,
}

/// A game of a submission, with what is needed to debug it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SubmissionReplay {
    pub record: Record,
    pub seat: Seat,
    pub code: String,
    /// `None` for the hidden bot.
    pub opponent: Option<House>,
}

/// Which submissions of an assignment are much like each other, or like code that anyone may read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SimilarityReport {
    pub compared: usize,
    /// The most alike first.
    pub pairs: Vec<SimilarPair>,
    /// How many more pairs were found than are listed.
    pub pairs_left_out: usize,
    pub known: Vec<(Author, KnownCode)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SimilarPair {
    pub authors: [Author; 2],
    /// How much of the shorter one's own code is also in the other.
    pub percent: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Author {
    pub submission: SubmissionId,
    pub username: String,
    pub real_name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum KnownCode {
    /// The solution of the lesson with this number, from 1.
    Lesson(usize),
    House(House),
}

/// One side of a pair.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ComparedCode {
    pub code: String,
    /// The lines that the other side has too, from 1 and in order.
    pub shared_lines: Vec<u32>,
}
