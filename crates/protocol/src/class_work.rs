//! What staff see of their students' work: the grid, one cell of it, and comments.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use kob_rules::Budget;
use serde::{Deserialize, Serialize};

use crate::{
    AssignmentId, Class, CommentId, Failure, GoalOpponent, LESSONS, Submission, SubmissionGame,
    Timestamp, UserId,
};

pub const COMMENT_LENGTH: RangeInclusive<usize> = 1..=2000;
/// In one class.
pub const COMMENTS_PER_STUDENT: u64 = 500;

/// What a piece of class work is for. It is written as a lesson's name or an assignment's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Topic {
    /// One of [`LESSONS`], by its index.
    Lesson(usize),
    Assignment(AssignmentId),
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Lesson(index) => LESSONS[*index].fmt(f),
            Self::Assignment(id) => id.fmt(f),
        }
    }
}

impl FromStr for Topic {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match LESSONS.iter().position(|&lesson| lesson == text) {
            Some(index) => Ok(Self::Lesson(index)),
            None => text
                .parse()
                .map(Self::Assignment)
                .map_err(|_| "a topic is a lesson's name or an assignment's id"),
        }
    }
}

impl TryFrom<String> for Topic {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Topic> for String {
    fn from(topic: Topic) -> Self {
        topic.to_string()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// The lessons and then the assignments. Only an assignment has a name here.
    pub topics: Vec<(Topic, String)>,
    pub rows: Vec<GridRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GridRow {
    pub id: UserId,
    pub username: String,
    pub real_name: String,
    /// One for each topic. `None` for one that they have not started.
    pub cells: Vec<Option<GridCell>>,
    /// If they have not passed what they last worked on, how long ago they first tried it.
    pub stuck_minutes: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GridCell {
    pub passed: bool,
    pub attempts: u32,
    /// Out of 100: the share of a lesson's games that counted, or a practice score.
    pub best_score: Option<f64>,
    /// Of the last attempt.
    pub last_error: Option<Failure>,
    /// An assignment's.
    pub mark: Option<f64>,
    /// `None` if staff have given a mark for no submission.
    pub active_at: Option<Timestamp>,
}

/// One student's code for one topic.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassWork {
    pub class: Class,
    pub topic: Topic,
    /// Empty for a lesson.
    pub assignment_name: String,
    /// `None` once the account has been deleted.
    pub student: Option<UserId>,
    pub username: String,
    pub real_name: String,
    /// Empty if a lesson was last checked before the student joined a class.
    pub code: String,
    pub last_error: Option<Failure>,
    /// What to run it against, with the code for [`GoalOpponent::Starter`].
    pub opponent: GoalOpponent,
    pub starter: String,
    pub budget: Budget,
    /// `None` for a lesson.
    pub submission: Option<Submission>,
    pub games: Vec<SubmissionGame>,
    pub comments: Vec<Comment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comment {
    pub id: CommentId,
    pub topic: Topic,
    /// A nickname. `None` once that account has been deleted.
    pub author: Option<String>,
    /// From 1.
    pub line: u32,
    /// What that line held, since the code may have changed.
    pub quote: String,
    pub text: String,
    pub written_at: Timestamp,
}

impl Comment {
    /// The nearest line of `code` that still holds what was commented on.
    pub fn line_in(&self, code: &str) -> Option<u32> {
        let same = code.lines().zip(1u32..).filter(|(text, _)| text.trim() == self.quote);
        same.map(|(_, line)| line).min_by_key(|line| line.abs_diff(self.line))
    }
}
