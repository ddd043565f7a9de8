//! The game on the workshop's board, with what the bot did on each turn.

use std::{collections::BTreeMap, sync::Arc};

use kob_protocol::{Failure, GameId};
use kob_rules::{Memory, Record, Seat};

use crate::ui::workshop::{bout::Turn, rival::Brain};

#[derive(Clone, PartialEq)]
pub enum Origin {
    /// Nothing has been run.
    Blank,
    Run,
    Stored {
        game: GameId,
        version: i32,
    },
    Pin,
}

pub struct Trace {
    pub record: Record,
    pub seat: Seat,
    pub origin: Origin,
    /// By how many turns came before. A pinned position has only its own.
    pub turns: BTreeMap<usize, Arc<Turn>>,
    /// The opponent, and its memory before each turn that it played.
    pub rival: Option<(Brain, BTreeMap<usize, Memory>)>,
    pub rival_failure: Option<Failure>,
}

impl Trace {
    pub fn new(record: Record, seat: Seat, origin: Origin) -> Self {
        Self { record, seat, origin, turns: BTreeMap::new(), rival: None, rival_failure: None }
    }

    pub fn add(&mut self, turn: Turn) {
        self.turns.insert(turn.index(), turn.into());
    }

    /// The turn that is chosen after `played` turns. Where the game goes no further, the last one.
    pub fn turn_at(&self, played: usize) -> Option<&Arc<Turn>> {
        let is_the_end = played > 0 && played == self.record.steps.len();
        self.turns.get(&played).or_else(|| self.turns.get(&(played - is_the_end.then_some(1)?)))
    }

    /// Forgets all that happened from a turn on.
    pub fn rewind(&mut self, played: usize) {
        self.record = self.record.rewound(played);
        self.turns.split_off(&played);
        if let Some((_, memories)) = &mut self.rival {
            memories.split_off(&(played + 1));
        }
        (self.origin, self.rival_failure) = (Origin::Run, None);
    }

    pub fn rival_memory(&self, brain: &Brain, played: usize) -> Option<Memory> {
        let (_, memories) = self.rival.as_ref().filter(|(known, _)| known == brain)?;
        memories.get(&played).cloned()
    }

    pub fn remember_rival(&mut self, brain: &Brain, played: usize, memory: Memory) {
        self.rival.take_if(|(known, _)| known != brain);
        self.rival.get_or_insert_with(|| (brain.clone(), BTreeMap::new())).1.insert(played, memory);
    }
}
