//! Finds the turns on which a snake gave a result away. It claims only what it has proved.
//!
//! A move *forces* a result if the snake gets at least that whatever the other does, even if the other
//! knows each of its moves beforehand. A blunder is a move that forces less than another would have.

mod proof_numbers;
mod solver;
mod survival;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::solver::{Goal, Solver};
use crate::{Direction, GameResult, PerSeat, Position, Record, Seat};

/// The work for a whole game. It is a count and not a time, so that every machine finds the same.
const GAME_EFFORT: u64 = 10_000_000;
/// The work is spent in rounds. In each, a question may take one part in this many, so that easy ones
/// anywhere in the game are answered before a hard one takes the rest.
const QUESTION_DIVISORS: [u64; 3] = [2000, 100, 10];
/// The same for a question about a blunder that is already proved: which moves were best, and the line.
const DETAIL_DIVISOR: u64 = 50;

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

/// Each round works back from the end, where proofs are short and help with the earlier ones.
fn blunders_within(record: &Record, effort: u64) -> Vec<Blunder> {
    let turns = (0..usize::from(record.last_position().turns_played())).rev();
    let mut open: Vec<_> = turns.flat_map(|played| Seat::BOTH.map(|seat| (played, seat))).collect();
    let mut solver = Solver::limited_to(effort);
    let mut found = Vec::new();
    for (rounds_done, divisor) in QUESTION_DIVISORS.into_iter().enumerate() {
        // The first round may take a ninth of the work, the second a quarter of the rest, and the last all.
        let rounds_left = (QUESTION_DIVISORS.len() - rounds_done) as u64;
        let round_ends =
            solver.work_done() + effort.saturating_sub(solver.work_done()) / rounds_left.pow(2);
        open.retain(|&(played, seat)| {
            if solver.work_done() >= round_ends {
                return true;
            }
            let position = record.position_after(played);
            match judge(&mut solver, &position, seat, record.steps[played][seat], effort / divisor)
            {
                Verdict::Sound => false,
                Verdict::Unknown => true,
                Verdict::Blunder(blunder) => {
                    found.push(blunder);
                    false
                }
            }
        });
    }
    found.sort_by_key(|blunder| (blunder.turn, blunder.seat == Seat::B));
    found
}

enum Verdict {
    Sound,
    Blunder(Blunder),
    Unknown,
}

fn judge(
    solver: &mut Solver,
    position: &Position,
    seat: Seat,
    played: Direction,
    effort: u64,
) -> Verdict {
    let others: Vec<_> = position.safe_moves(seat).iter().filter(|&way| way != played).collect();
    if others.is_empty() {
        return Verdict::Sound;
    }
    let mut forces =
        |result, way| solver.with_effort(effort).move_forces(position, Goal { seat, result }, way);
    // The least result that the move is proved not to force. Any better one is out of its reach too.
    let draws = forces(GameResult::Draw, played);
    let missed = match draws {
        Some(false) => GameResult::Draw,
        _ => match forces(GameResult::Win, played) {
            None => return Verdict::Unknown,
            Some(true) => return Verdict::Sound,
            Some(false) => GameResult::Win,
        },
    };
    let mut verdict = if draws.is_some() { Verdict::Sound } else { Verdict::Unknown };
    for &way in &others {
        match forces(missed, way) {
            Some(true) => {
                return describe(solver, position, Goal { seat, result: missed }, played, &others);
            }
            Some(false) => {}
            None => verdict = Verdict::Unknown,
        }
    }
    verdict
}

/// One of `others` has been proved to force `missed`.
fn describe(
    solver: &mut Solver,
    position: &Position,
    missed: Goal,
    played: Direction,
    others: &[Direction],
) -> Verdict {
    let effort = solver.most_work() / DETAIL_DIVISOR;
    for result in [GameResult::Win, missed.result] {
        let goal = Goal { result, ..missed };
        let forces = |&way: &Direction| {
            solver.with_effort(effort).move_forces(position, goal, way) == Some(true)
        };
        let better: Vec<_> = others.iter().copied().filter(forces).collect();
        if let Some(&first) = better.first() {
            let line = solver.with_effort(effort).line(position, goal, first);
            let turn = position.turn().into();
            return Verdict::Blunder(Blunder {
                turn,
                seat: goal.seat,
                played,
                better,
                could_force: result,
                line,
            });
        }
    }
    Verdict::Unknown
}
