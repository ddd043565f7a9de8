//! Finds the turns on which a snake gave a result away. It claims only what it has proved.
//!
//! A move *forces* a result if the snake gets at least that whatever the other does, even if the other
//! knows each of its moves beforehand. A blunder is a move that forces less than another would have.

mod solver;
mod survival;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::solver::{Goal, Solver};
use crate::{Direction, GameResult, PerSeat, Position, Record, Seat};

/// The work for a whole game. It is a count and not a time, so that every machine finds the same.
const GAME_EFFORT: u64 = 6_000_000;
/// For one move and one goal, so that a hard question leaves work for the others.
const QUESTION_EFFORT: u64 = 250_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blunder {
    /// From 1.
    pub turn: usize,
    pub seat: Seat,
    pub played: Direction,
    /// The moves that are proved to force `could_force`, which `played` is proved not to.
    pub better: Vec<Direction>,
    pub could_force: GameResult,
    /// One way in which the game could have gone, from the first of `better` on.
    pub line: Vec<PerSeat<Direction>>,
}

impl Blunder {
    pub fn better_digits(&self) -> String {
        self.better.iter().map(|way| way.digit()).collect()
    }

    /// The game with [`Self::line`] in place of what followed.
    pub fn variation(&self, record: &Record) -> Record {
        let mut variation = record.rewound(self.turn - 1);
        variation.steps.extend(&self.line);
        variation
    }
}

/// In the order of their turns.
pub fn blunders(record: &Record) -> Vec<Blunder> {
    blunders_within(record, GAME_EFFORT)
}

/// It works back from the end, where proofs are short and help with the earlier ones.
fn blunders_within(record: &Record, effort: u64) -> Vec<Blunder> {
    let mut solver = Solver::default();
    let mut found = Vec::new();
    for played in (0..usize::from(record.last_position().turns_played())).rev() {
        let position = record.position_after(played);
        for seat in [Seat::B, Seat::A] {
            if solver.work_done() < effort {
                found.extend(judge(
                    &mut solver,
                    &position,
                    seat,
                    record.steps[played][seat],
                    effort.min(QUESTION_EFFORT),
                ));
            }
        }
    }
    found.reverse();
    found
}

fn judge(
    solver: &mut Solver,
    position: &Position,
    seat: Seat,
    played: Direction,
    effort: u64,
) -> Option<Blunder> {
    let others: Vec<_> = position.safe_moves(seat).iter().filter(|&way| way != played).collect();
    if others.is_empty() {
        return None;
    }
    for result in [GameResult::Win, GameResult::Draw] {
        let goal = Goal { seat, result };
        let mut forces = |way| solver.with_effort(effort).move_forces(position, goal, way);
        match forces(played) {
            Some(true) => return None,
            Some(false) => {}
            None => continue,
        }
        let better: Vec<_> =
            others.iter().copied().filter(|&way| forces(way) == Some(true)).collect();
        if let Some(&first) = better.first() {
            let line = solver.with_effort(effort).line(position, goal, first);
            return Some(Blunder {
                turn: position.turn().into(),
                seat,
                played,
                better,
                could_force: result,
                line,
            });
        }
    }
    None
}
