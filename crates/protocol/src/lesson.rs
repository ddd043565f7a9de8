//! The pages of the manual that the site shows, and the workshop's lessons.

use kob_rules::{Budget, GameResult, Record, Seat, Seed};
use serde::{Deserialize, Serialize};

use crate::House;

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

/// What passes a lesson: of a series of `games` against `opponent`, `needed` must count. A win
/// always counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    pub opponent: House,
    pub games: u64,
    pub needed: u64,
    pub budget: Budget,
    /// A game that is not won counts too, if the bot lives through this many turns.
    pub turns_to_last: Option<usize>,
}

impl Goal {
    /// Every check plays the same maps, so the same code always gets the same answer.
    pub fn series() -> Seed {
        Seed::from_bits(1)
    }

    /// Whether a game in which the learner's bot had `seat` counts towards the goal.
    pub fn counts(&self, game: &Record, seat: Seat) -> bool {
        let won = game.loser.is_some_and(|loser| loser.result_for(seat) == GameResult::Win);
        let crashed = game.last_position().loser().is_some_and(|loser| loser.includes(seat));
        let turns_lived = game.steps.len() - usize::from(crashed);
        won || self.turns_to_last.is_some_and(|turns| turns_lived >= turns)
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
