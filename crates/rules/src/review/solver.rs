//! An exact search to the end of the game. Each answer is `None` if the work ran out first.
//!
//! It is depth-first proof-number search: it keeps an estimate of the work that is left to prove each
//! position, and to disprove it, and always works where the least is left.

use std::collections::HashMap;

use super::{
    proof_numbers::ProofNumbers,
    survival::{Effort, Race},
};
use crate::{Direction, GameResult, PerSeat, Position, Seat};

/// In steps of a lone snake's walk: to come back to a position, and to meet one for the first time.
const VISIT_COST: u64 = 4;
const NEW_POSITION_COST: u64 = 10;
/// A snake with more territory than this is too far from trapped for a [`Race`] to be worth trying.
const MOST_CELLS_FOR_A_RACE: u32 = 30;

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

/// The position's key from the goal's seat, and whether the goal is a win.
type Key = (u64, bool);

#[derive(Clone, Copy)]
struct Known {
    numbers: ProofNumbers,
    is_worth_a_race: bool,
}

pub struct Solver {
    known: HashMap<Key, Known>,
    effort: Effort,
    /// For all questions together.
    most_work: u64,
}

/// A position after a move and a reply.
struct Continuation {
    moves: PerSeat<Direction>,
    position: Position,
    key: Key,
    known: Known,
}

impl Solver {
    pub fn limited_to(most_work: u64) -> Self {
        Self { known: HashMap::new(), effort: Effort::default(), most_work }
    }

    pub fn most_work(&self) -> u64 {
        self.most_work
    }

    pub fn work_done(&self) -> u64 {
        self.effort.spent
    }

    pub fn with_effort(&mut self, effort: u64) -> &mut Self {
        self.effort.limit = self.most_work.min(self.effort.spent + effort);
        self
    }

    pub fn move_forces(&mut self, position: &Position, goal: Goal, way: Direction) -> Option<bool> {
        self.search(position, goal, [way].into_iter(), ProofNumbers::UNLIMITED).answer()
    }

    /// Works on whether one of `ways` forces the goal, until either estimate reaches its limit.
    fn search(
        &mut self,
        position: &Position,
        goal: Goal,
        ways: impl Iterator<Item = Direction>,
        limit: ProofNumbers,
    ) -> ProofNumbers {
        let mut options: Vec<_> = ways.map(|way| self.continuations(position, goal, way)).collect();
        let of_move = |replies: &Vec<Continuation>| {
            ProofNumbers::of_all(replies.iter().map(|reply| reply.known.numbers))
        };
        loop {
            let numbers = ProofNumbers::of_any(options.iter().map(of_move));
            let is_at_limit =
                numbers.to_prove >= limit.to_prove || numbers.to_disprove >= limit.to_disprove;
            if is_at_limit || self.effort.is_used_up() {
                return numbers;
            }
            // Seen from the other snake, it is my moves that must all be answered.
            let moves: Vec<_> = options.iter().map(of_move).map(ProofNumbers::swapped).collect();
            let (way, move_limit) = ProofNumbers::weakest(&moves, limit.swapped());
            let replies: Vec<_> = options[way].iter().map(|reply| reply.known.numbers).collect();
            let (reply, reply_limit) = ProofNumbers::weakest(&replies, move_limit.swapped());
            self.deepen(&mut options[way][reply], goal, reply_limit);
        }
    }

    fn deepen(&mut self, next: &mut Continuation, goal: Goal, limit: ProofNumbers) {
        let by_race = next.known.is_worth_a_race.then(|| self.race(&next.position, goal)).flatten();
        let ways = choices(&next.position, goal.seat);
        let numbers = by_race.unwrap_or_else(|| self.search(&next.position, goal, ways, limit));
        next.known = Known { numbers, is_worth_a_race: false };
        self.known.insert(next.key, next.known);
    }

    fn race(&mut self, position: &Position, goal: Goal) -> Option<ProofNumbers> {
        self.effort.spent += 2 * NEW_POSITION_COST;
        let race = Race::new(position);
        if race.is_sure_of(goal, &mut self.effort) {
            return Some(ProofNumbers::PROVED);
        }
        race.is_sure_of(goal.denied(), &mut self.effort).then_some(ProofNumbers::DISPROVED)
    }

    fn continuations(
        &mut self,
        position: &Position,
        goal: Goal,
        way: Direction,
    ) -> Vec<Continuation> {
        let after = |reply| {
            let moves = PerSeat::seen_from(goal.seat, way, reply);
            let mut position = position.clone();
            position.play(moves);
            let key = (position.key(goal.seat), goal.result == GameResult::Win);
            self.effort.spent += VISIT_COST;
            let known = *self.known.entry(key).or_insert_with(|| {
                self.effort.spent += NEW_POSITION_COST;
                first_estimate(&position, goal)
            });
            Continuation { moves, position, key, known }
        };
        choices(position, goal.seat.other()).map(after).collect()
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
        let mut position = position.clone();
        let mut next_way = Some(way);
        while let Some(way) = next_way {
            let replies = self.continuations(&position, goal, way).into_iter();
            let their_cells =
                |reply: &Continuation| reply.position.territory().value[goal.seat.other()].len();
            let Some(next) = replies.max_by_key(their_cells) else { break };
            line.push(next.moves);
            position = next.position;
            next_way =
                position.loser().is_none().then(|| self.forcing_move(&position, goal)).flatten();
        }
        line
    }

    fn forcing_move(&mut self, position: &Position, goal: Goal) -> Option<Direction> {
        self.search(position, goal, choices(position, goal.seat), ProofNumbers::UNLIMITED);
        choices(position, goal.seat).find(|&way| {
            let replies = self.continuations(position, goal, way);
            replies.iter().all(|reply| reply.known.numbers.answer() == Some(true))
        })
    }
}

/// The less room the other snake has, and the more that this one has, the easier a proof should be.
fn first_estimate(position: &Position, goal: Goal) -> Known {
    if let Some(loser) = position.loser() {
        let is_reached = loser.result_for(goal.seat).sign() >= goal.result.sign();
        let numbers = if is_reached { ProofNumbers::PROVED } else { ProofNumbers::DISPROVED };
        return Known { numbers, is_worth_a_race: false };
    }
    let territory = position.territory().value;
    let room = territory.map(|cells| u64::from(cells.links() + 3));
    let (mine, theirs) = (room[goal.seat], room[goal.seat.other()]);
    // About the cube of the odds, times the size of the room. Nearby powers find as many blunders.
    let to_trap = |prey: u64, hunter: u64| 1 + 100 * prey.pow(4) / hunter.pow(3);
    let numbers =
        ProofNumbers { to_prove: to_trap(theirs, mine), to_disprove: to_trap(mine, theirs) };
    let fewest_cells = territory.a.len().min(territory.b.len());
    Known { numbers, is_worth_a_race: fewest_cells <= MOST_CELLS_FOR_A_RACE }
}

/// The safe moves or, for a snake that has none, any one. A crash is never better than a safe move.
fn choices(position: &Position, seat: Seat) -> impl Iterator<Item = Direction> + use<> {
    let safe = position.safe_moves(seat);
    safe.iter().chain(safe.is_empty().then_some(Direction::Up))
}
