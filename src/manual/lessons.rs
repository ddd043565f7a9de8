//! The lessons in order, each with its goal.

use kob_protocol::{Goal, House, Lesson};
use kob_rules::Budget;

use super::Translations;

const FIRST_STARTER: &str = include_str!("../../lessons/start.rhai");

macro_rules! lesson {
    ($name:literal, $goal:expr) => {{
        let text = Translations {
            name: $name,
            en: include_str!(concat!("../../lessons/", $name, "/en.md")),
            zh: include_str!(concat!("../../lessons/", $name, "/zh.md")),
        };
        (text, include_str!(concat!("../../lessons/", $name, "/solution.rhai")), $goal)
    }};
}

/// Each starts from the solution of the one before.
pub fn lessons(language: &str) -> Vec<Lesson> {
    let beat = |opponent, needed| Goal {
        opponent,
        games: 20,
        needed,
        budget: Budget::STANDARD,
        turns_to_last: None,
    };
    let course = [
        lesson!("safe-moves", Goal { turns_to_last: Some(12), ..beat(House::Random, 14) }),
        lesson!("room", beat(House::Random, 14)),
        lesson!("opponent", beat(House::Flood, 16)),
        lesson!("looking-ahead", beat(House::Dfs, 18)),
        lesson!("budget", Goal { budget: Budget::fixed(2000), ..beat(House::Flood, 16) }),
    ];
    let mut lessons = Vec::new();
    let mut starter = FIRST_STARTER;
    for (text, solution, goal) in course {
        lessons.push(Lesson {
            article: text.article(language),
            starter: starter.to_owned(),
            solution: solution.to_owned(),
            goal,
        });
        starter = solution;
    }
    lessons
}
