//! The lessons in order, each with its text.

use kob_protocol::{LESSONS, Lesson};
use kob_server::lessons::exercises;

use super::Translations;

macro_rules! text {
    ($name:literal) => {
        Translations {
            name: $name,
            en: include_str!(concat!("../../lessons/", $name, "/en.md")),
            zh: include_str!(concat!("../../lessons/", $name, "/zh.md")),
        }
    };
}

const TEXTS: [Translations; LESSONS.len()] = [
    text!("safe-moves"),
    text!("room"),
    text!("opponent"),
    text!("looking-ahead"),
    text!("budget"),
    text!("remembering"),
    text!("alpha-beta"),
    text!("measuring"),
];

pub fn lessons(language: &str) -> Vec<Lesson> {
    let lessons = TEXTS.iter().zip(exercises()).map(|(text, exercise)| Lesson {
        article: text.article(language),
        starter: exercise.starter.to_owned(),
        solution: exercise.solution.to_owned(),
        goal: exercise.goal,
    });
    lessons.collect()
}
