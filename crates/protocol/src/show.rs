//! A tournament on the big screen. The server keeps its position, so that every screen agrees.

use kob_rules::{GameResult, PerSeat, Record};
use serde::{Deserialize, Serialize};

use crate::{Draw, EntrantId, MatchSummary, Placing, Tournament};

/// How often a screen asks for the show.
pub const SHOW_REFRESH_MS: u32 = 700;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShowStage {
    /// The bracket or the standings, as they were before the match.
    #[default]
    Overview,
    Introduction,
    Game,
    Score,
    Podium,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShowMove {
    Next,
    Back,
    /// Past the rest of the round, whose results it reveals.
    NextRound,
    Start,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShowState {
    pub tournament: Tournament,
    /// How many times the show has been moved. A move names it, so that a repeated one does nothing.
    pub step: i32,
    pub stage: ShowStage,
    /// The leaders, and then whoever else this reply names.
    pub standings: Vec<Placing>,
    /// Besides house bots.
    pub entrants: usize,
    /// The part of a knockout's bracket that has the current match.
    pub draw: Draw,
    pub current: Option<ShownMatch>,
    pub game: Option<ShownGame>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownMatch {
    /// From 1.
    pub round: i32,
    pub is_for_third_place: bool,
    pub is_played: bool,
    pub summary: MatchSummary,
    /// Each game's result for the first side. It is empty until the score is shown.
    pub results: Vec<GameResult>,
}

/// As much of the deciding game as the screens are about to have reached.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownGame {
    pub seats: PerSeat<EntrantId>,
    /// It has a result only once it has all of its steps.
    pub record: Record,
    /// When the first turn begins, and then when each ends.
    pub times_ms: Vec<u32>,
    pub elapsed_ms: u32,
}

impl ShownGame {
    /// The turns that have been played by then, with a fraction while the snakes glide.
    pub fn moment_at(&self, ms: f64) -> f64 {
        let share = |times: &[u32]| {
            let (begins, ends) = (f64::from(times[0]), f64::from(times[1]));
            ((ms - begins) / (ends - begins)).clamp(0.0, 1.0)
        };
        self.times_ms.windows(2).map(share).sum()
    }
}
