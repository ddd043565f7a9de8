//! The game on the workshop's board, with what the bot did on each turn.

use std::{collections::BTreeMap, sync::Arc};

use kob_protocol::{Failure, GameId};
use kob_rules::{Memory, Record, Seat};

use crate::ui::workshop::{bot_turn::BotTurn, opponent::LoadedBot};

/// Where the game on the board came from.
#[derive(Clone, PartialEq)]
pub enum GameOrigin {
    /// Nothing has been run.
    Blank,
    /// It was played in this browser.
    Run,
    /// It was played on the server, by that version of the bot.
    Stored { game: GameId, version: i32 },
    /// It is from a file, and may have been played by other code.
    File,
    /// The position of a pinned test.
    Pin,
}

pub struct Trace {
    pub record: Record,
    pub seat: Seat,
    pub origin: GameOrigin,
    /// Keyed by [`BotTurn::index`]. A pinned position has only its own turn.
    pub turns: BTreeMap<usize, Arc<BotTurn>>,
    /// The opponent, and its memory before each turn that it played. With these, playing on from
    /// an earlier turn need not run the opponent from the start.
    opponent: Option<(LoadedBot, BTreeMap<usize, Memory>)>,
    pub opponent_failure: Option<Failure>,
}

impl Trace {
    pub fn new(record: Record, seat: Seat, origin: GameOrigin) -> Self {
        Self {
            record,
            seat,
            origin,
            turns: BTreeMap::new(),
            opponent: None,
            opponent_failure: None,
        }
    }

    pub fn add(&mut self, turn: BotTurn) {
        self.turns.insert(turn.index(), turn.into());
    }

    /// The turn that is chosen after `played` turns. Where the game goes no further, the last one.
    pub fn turn_at(&self, played: usize) -> Option<&Arc<BotTurn>> {
        let is_the_end = played > 0 && played == self.record.steps.len();
        match self.turns.get(&played) {
            None if is_the_end => self.turns.get(&(played - 1)),
            turn => turn,
        }
    }

    /// Forgets all that happened from a turn on.
    pub fn rewind(&mut self, played: usize) {
        self.record = self.record.rewound(played);
        self.turns.split_off(&played);
        if let Some((_, memories)) = &mut self.opponent {
            memories.split_off(&(played + 1));
        }
        self.origin = GameOrigin::Run;
        self.opponent_failure = None;
    }

    pub fn opponent_memory(&self, bot: &LoadedBot, played: usize) -> Option<Memory> {
        let (_, memories) = self.opponent.as_ref().filter(|(known, _)| known == bot)?;
        memories.get(&played).cloned()
    }

    pub fn remember_opponent(&mut self, bot: &LoadedBot, played: usize, memory: Memory) {
        // Another opponent's memories are of no use.
        self.opponent.take_if(|(known, _)| known != bot);
        let (_, memories) = self.opponent.get_or_insert_with(|| (bot.clone(), BTreeMap::new()));
        memories.insert(played, memory);
    }
}
