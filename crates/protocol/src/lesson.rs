//! The pages of the manual that the site shows, and the workshop's lessons.

use serde::{Deserialize, Serialize};

use crate::{BotId, Goal};

/// In order. Progress is stored under these names, and lessons are numbered from 1.
pub const LESSONS: [&str; 8] = [
    "safe-moves",
    "room",
    "opponent",
    "looking-ahead",
    "budget",
    "remembering",
    "alpha-beta",
    "measuring",
];

/// The creation key of the one bot that a user writes in the lessons.
pub const LESSONS_BOT_KEY: &str = "lessons";

/// Text of the site's own, never a user's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Article {
    /// The same in every language.
    pub name: String,
    pub title: String,
    pub html: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub article: Article,
    pub starter: String,
    pub solution: String,
    pub goal: Goal,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LessonProgress {
    /// The bot that the user writes in the lessons, once it is saved.
    pub bot: Option<BotId>,
    /// Those that the user has tried.
    pub lessons: Vec<LessonRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LessonRecord {
    pub lesson: String,
    pub attempts: u32,
    pub state: LessonState,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LessonState {
    NotPassed,
    /// A browser has reported a pass, and the server has yet to play the goal's games.
    Confirming,
    /// The server played them, and the code did not pass.
    Unconfirmed,
    Confirmed,
}

impl LessonProgress {
    pub fn state_of(&self, lesson: &str) -> LessonState {
        let record = self.lessons.iter().find(|record| record.lesson == lesson);
        record.map_or(LessonState::NotPassed, |record| record.state)
    }
}

/// One page of the manual, with the titles of them all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ManualPage {
    pub contents: Vec<ManualTitle>,
    pub article: Article,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ManualTitle {
    pub name: String,
    pub title: String,
}
