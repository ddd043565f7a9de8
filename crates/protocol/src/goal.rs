//! What passes a lesson. The page and the server both judge by this.

use kob_rules::{Budget, GameResult, Match, PerSeat, Position, Record, Seat, Seed};
use serde::{Deserialize, Serialize};

use crate::House;

/// The lessons' score for a snake that has no safe move.
const TRAPPED: i64 = 1000;

/// Of a series of `games` against `opponent`, `needed` must count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    pub opponent: GoalOpponent,
    pub games: u64,
    pub needed: u64,
    pub budget: Budget,
    /// A game that is not won counts too, if the bot lives through this many turns.
    pub turns_to_last: Option<usize>,
    /// A game counts only if this is in `this` at its end.
    #[serde(default)]
    pub to_remember: Option<Remembered>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GoalOpponent {
    /// The code that the lesson starts from.
    Starter,
    #[serde(untagged)]
    House(House),
}

/// Wins alone cannot show memory or pruning: neither makes a small bot clearly stronger. These are
/// numbers that a bot cannot get without them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Remembered {
    /// The highest `game.lead()` of any turn.
    BestLead,
    /// The minimax score of the first turn.
    FirstScore { depth: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GoalVerdict {
    Counts,
    NotWon,
    WrongMemory { field: &'static str, expected: i64, found: Option<i64> },
}

impl Goal {
    /// Every check plays the same maps, so the same code always gets the same answer.
    pub fn series() -> Seed {
        Seed::from_bits(1)
    }

    /// Judges a finished game, in which the learner's bot had `seat`.
    pub fn judge(&self, game: &Match, seat: Seat) -> GoalVerdict {
        let record = game.record();
        let won = record.loser.is_some_and(|loser| loser.result_for(seat) == GameResult::Win);
        let crashed = record.last_position().loser().is_some_and(|loser| loser.includes(seat));
        let turns_lived = record.steps.len() - usize::from(crashed);
        if !won && self.turns_to_last.is_none_or(|turns| turns_lived < turns) {
            return GoalVerdict::NotWon;
        }
        let Some(remembered) = self.to_remember else { return GoalVerdict::Counts };
        let (field, expected) = remembered.field_and_value(record, seat);
        let memory = game.memory(seat).0.as_deref().unwrap_or_default();
        let memory: serde_json::Value = serde_json::from_str(memory).unwrap_or_default();
        match memory[field].as_i64() {
            Some(found) if found == expected => GoalVerdict::Counts,
            found => GoalVerdict::WrongMemory { field, expected, found },
        }
    }
}

impl Remembered {
    fn field_and_value(self, record: &Record, seat: Seat) -> (&'static str, i64) {
        match self {
            Self::BestLead => {
                let turns = 0..record.steps.len();
                let leads = turns.map(|played| lead(&record.position_after(played), seat));
                ("best_lead", leads.max().unwrap_or_default())
            }
            Self::FirstScore { depth } => {
                ("first_score", minimax(&record.position_after(0), seat, depth, -TRAPPED, TRAPPED))
            }
        }
    }
}

fn lead(position: &Position, seat: Seat) -> i64 {
    let territory = position.territory().value;
    i64::from(territory[seat].len()) - i64::from(territory[seat.other()].len())
}

/// As the lessons define it. It is exact only between `low` and `high`.
fn minimax(position: &Position, seat: Seat, depth: u32, mut low: i64, high: i64) -> i64 {
    if depth == 0 {
        return lead(position, seat);
    }
    for way in position.safe_moves(seat).iter() {
        let mut worst = high;
        for reply in position.safe_moves(seat.other()).iter() {
            if worst > low {
                let mut next = position.clone();
                next.play(PerSeat::seen_from(seat, way, reply));
                worst = worst.min(minimax(&next, seat, depth - 1, low, worst));
            }
        }
        low = low.max(worst);
    }
    low
}
