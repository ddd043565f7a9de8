//! An exact search to the end of the game. Each answer is `None` if the work ran out first.

use std::collections::HashMap;

use super::survival::{Effort, Race};
use crate::{Direction, Directions, GameResult, PerSeat, Position, Seat};

/// A position takes about as long as this many steps of a lone snake's walk.
const POSITION_COST: u64 = 20;

/// That `seat` gets `result` or better. `result` is a win or a draw.
#[derive(Clone, Copy)]
pub struct Goal {
    pub seat: Seat,
    pub result: GameResult,
}

impl Goal {
    /// The other snake reaches this exactly if this one is missed.
    fn denied(self) -> Self {
        let result =
            if self.result == GameResult::Win { GameResult::Draw } else { GameResult::Win };
        Self { seat: self.seat.other(), result }
    }
}

#[derive(Default)]
pub struct Solver {
    /// By the position's key from the goal's seat, and whether the goal is a win.
    proved: HashMap<(u64, bool), bool>,
    effort: Effort,
}

impl Solver {
    pub fn work_done(&self) -> u64 {
        self.effort.spent
    }

    pub fn with_effort(&mut self, effort: u64) -> &mut Self {
        self.effort.limit = self.effort.spent + effort;
        self
    }

    pub fn move_forces(&mut self, position: &Position, goal: Goal, way: Direction) -> Option<bool> {
        self.survives_every(&continuations(position, goal.seat, way), goal)
    }

    fn survives_every(&mut self, continuations: &[Continuation], goal: Goal) -> Option<bool> {
        for continuation in continuations {
            if !self.forces(&continuation.position, goal)? {
                return Some(false);
            }
        }
        Some(true)
    }

    fn forces(&mut self, position: &Position, goal: Goal) -> Option<bool> {
        if let Some(loser) = position.loser() {
            return Some(loser.result_for(goal.seat).sign() >= goal.result.sign());
        }
        let key = (position.key(goal.seat), goal.result == GameResult::Win);
        if let Some(&known) = self.proved.get(&key) {
            return Some(known);
        }
        self.effort.spend(POSITION_COST)?;
        let race = Race::new(position);
        let answer = if race.is_sure_of(goal, &mut self.effort) {
            true
        } else if race.is_sure_of(goal.denied(), &mut self.effort) {
            false
        } else {
            self.forcing_move(position, goal)?.is_some()
        };
        self.proved.insert(key, answer);
        Some(answer)
    }

    /// The inner `None` says that no move forces the goal.
    fn forcing_move(&mut self, position: &Position, goal: Goal) -> Option<Option<Direction>> {
        let mut options: Vec<_> = choices(position, goal.seat)
            .map(|way| (way, continuations(position, goal.seat, way)))
            .collect();
        options.sort_by_key(|(_, continuations)| -continuations[0].lead);
        for (way, continuations) in options {
            if self.survives_every(&continuations, goal)? {
                return Some(Some(way));
            }
        }
        Some(None)
    }

    /// A game that begins with `way`, which must force the goal. The other snake makes the reply that
    /// keeps it most territory. It stops short if the work runs out.
    pub fn line(
        &mut self,
        position: &Position,
        goal: Goal,
        way: Direction,
    ) -> Vec<PerSeat<Direction>> {
        let mut line = Vec::new();
        let mut next = Some((position.clone(), way));
        while let Some((position, way)) = next {
            let Continuation { moves, position, .. } =
                continuations(&position, goal.seat, way).swap_remove(0);
            line.push(moves);
            let way =
                position.loser().is_none().then(|| self.forcing_move(&position, goal)?).flatten();
            next = way.map(|way| (position, way));
        }
        line
    }
}

struct Continuation {
    moves: PerSeat<Direction>,
    position: Position,
    /// In territory, for the seat that is being solved for. It only orders the search.
    lead: i32,
}

/// The safe moves or, for a snake that has none, any one. A crash is never better than a safe move.
fn choices(position: &Position, seat: Seat) -> impl Iterator<Item = Direction> {
    let safe = position.safe_moves(seat);
    safe.iter().chain((safe == Directions::NONE).then_some(Direction::Up))
}

/// After `way` and each reply, the worst for `seat` first.
fn continuations(position: &Position, seat: Seat, way: Direction) -> Vec<Continuation> {
    const DECIDED: i32 = 1000;
    let after = |reply| {
        let moves = PerSeat::seen_from(seat, way, reply);
        let mut position = position.clone();
        position.play(moves);
        let lead = match position.loser() {
            Some(loser) => DECIDED * i32::from(loser.result_for(seat).sign()),
            None => {
                let sizes = position.territory().value.map(|cells| cells.len() as i32);
                DECIDED * (sizes[seat] - sizes[seat.other()]) / (sizes.a + sizes.b + 1)
            }
        };
        Continuation { moves, position, lead }
    };
    let mut all: Vec<_> = choices(position, seat.other()).map(after).collect();
    all.sort_by_key(|continuation| continuation.lead);
    all
}
