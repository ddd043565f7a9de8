//! Decides a position without searching both snakes at once, when one of them is short of room.
//!
//! Alone on the board, that snake could last only so many turns. If the other has a path that is as
//! long, and that the first could not reach in time, then nothing that the first does matters.

use super::solver::Goal;
use crate::{Cell, CellSet, GameResult, PerSeat, Position, Seat, position::cells_vacated_after};

const MOST_TURNS_AHEAD: usize = 48;
/// The work that a walk may take. Where the snakes can still meet, the main search soon does better.
const WALK_EFFORT_APART: u64 = 20_000;
const WALK_EFFORT_IN_CONTACT: u64 = 100;

#[derive(Default)]
pub struct Effort {
    pub spent: u64,
    pub limit: u64,
}

impl Effort {
    pub fn is_used_up(&self) -> bool {
        self.spent >= self.limit
    }

    fn spend(&mut self, work: u64) -> Option<()> {
        (!self.is_used_up()).then(|| self.spent += work)
    }
}

/// Where a head could be on each coming turn, if neither its own new trail nor the other's were in the way.
struct Whereabouts {
    head: Cell,
    turns: [CellSet; MOST_TURNS_AHEAD],
    /// It cannot last more turns than this. `None` if it has room for as far as we look.
    most_turns: Option<usize>,
}

pub struct Race(PerSeat<Whereabouts>);

impl Race {
    pub fn new(position: &Position) -> Self {
        Self(PerSeat::from_fn(|seat| Whereabouts::new(position, seat)))
    }

    /// False means only that this shortcut does not prove it.
    pub fn is_sure_of(&self, goal: Goal, effort: &mut Effort) -> bool {
        let (mine, theirs) = (&self.0[goal.seat], &self.0[goal.seat.other()]);
        let Some(mut their_turns) = theirs.most_turns else { return false };
        let are_apart =
            (union(&mine.turns[..=their_turns]) & union(&theirs.turns[..their_turns])).is_empty();
        let allowance = if are_apart { WALK_EFFORT_APART } else { WALK_EFFORT_IN_CONTACT };
        let mut walk_effort =
            Effort { spent: effort.spent, limit: effort.limit.min(effort.spent + allowance) };

        let is_sure = loop {
            let needed = their_turns + usize::from(goal.result == GameResult::Win);
            let mut safe = mine.turns;
            let mut theirs_by_then = CellSet::EMPTY;
            for (turn, cells) in safe[..needed].iter_mut().enumerate() {
                if turn < their_turns {
                    theirs_by_then = theirs_by_then | theirs.turns[turn];
                }
                *cells = *cells - theirs_by_then;
            }
            if has_path(mine.head, &safe[..needed], &mut walk_effort) == Some(true) {
                break true;
            }
            // Counting cells may have flattered them.
            if has_path(theirs.head, &theirs.turns[..their_turns], &mut walk_effort) != Some(false)
            {
                break false;
            }
            their_turns -= 1;
        };
        effort.spent = walk_effort.spent;
        is_sure
    }
}

impl Whereabouts {
    fn new(position: &Position, seat: Seat) -> Self {
        let played = usize::from(position.turns_played());
        let head = position.head(seat);
        let mut whereabouts =
            Self { head, turns: [CellSet::EMPTY; MOST_TURNS_AHEAD], most_turns: None };
        let mut free = position.free();
        let mut front = CellSet::of(head);
        // A path changes colour on each turn, so each colour must have enough cells.
        let mut by_colour = [CellSet::EMPTY; 2];
        // It looks only as far as no cell of the new trail has been left again, so a path uses each once.
        for ahead in (0..MOST_TURNS_AHEAD)
            .take_while(|ahead| cells_vacated_after(played + ahead + 1) <= played + 1)
        {
            front = front.inner_neighbours() & free;
            whereabouts.turns[ahead] = front;
            by_colour[ahead % 2] = by_colour[ahead % 2] | front;
            if front.is_empty() || by_colour[ahead % 2].len() as usize <= ahead / 2 {
                whereabouts.most_turns = Some(ahead);
                break;
            }
            free = free | position.vacated_on(played + ahead + 2);
        }
        whereabouts
    }
}

fn union(sets: &[CellSet]) -> CellSet {
    sets.iter().fold(CellSet::EMPTY, |all, &set| all | set)
}

/// Whether a path from `head` takes a cell from each of `turns`, and none twice.
fn has_path(head: Cell, turns: &[CellSet], effort: &mut Effort) -> Option<bool> {
    walk(head, turns, union(turns), effort)
}

fn walk(head: Cell, turns: &[CellSet], unused: CellSet, effort: &mut Effort) -> Option<bool> {
    let Some((&now, later)) = turns.split_first() else { return Some(true) };
    effort.spend(1)?;
    let around = |cell| CellSet::of(cell).inner_neighbours();
    let steps = around(head) & now & unused;
    let room = if steps.len() > 1 { unused.connected_to(steps).value } else { unused };
    if steps.len() > 1 && longest_possible(head, room) < turns.len() {
        return Some(false);
    }
    // A long path keeps to the walls, so cells with few ways on are tried first.
    for ways_on in 0..4 {
        for next in steps.into_iter().filter(|&next| (around(next) & room).len() == ways_on) {
            if walk(next, later, room - CellSet::of(next), effort)? {
                return Some(true);
            }
        }
    }
    Some(false)
}

/// A path changes colour on each step, and can end in only one dead end.
fn longest_possible(head: Cell, room: CellSet) -> usize {
    let passable = room & (room | CellSet::of(head)).with_two_ways_in();
    let own_colour =
        if head.is_even() { passable & CellSet::EVEN } else { passable - CellSet::EVEN };
    let (same, other) = (own_colour.len(), (passable - own_colour).len());
    (2 * other).min(2 * same + 1) as usize + usize::from(passable != room)
}
