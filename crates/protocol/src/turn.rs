//! What a bot did in one turn.

use kob_rules::{Answer, Cell, Direction, Memory};
use serde::{Deserialize, Serialize};

use crate::Failure;

/// The most that a bot may keep in `this`, as JSON.
pub const MEMORY_BYTES: usize = 64 * 1024;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnReport {
    pub choice: Result<Direction, Failure>,
    /// The operations that it used.
    pub ops: u64,
    pub memory: Memory,
    pub notes: Notes,
}

impl TurnReport {
    /// The part of the report that a [`kob_rules::Match`] needs.
    pub fn answer(&self) -> Answer {
        let choice = self.choice.as_ref().copied().map_err(Failure::reason);
        Answer { choice, memory: self.memory.clone() }
    }

    /// A turn of which nothing is known but why it failed.
    pub fn failed(failure: impl Into<Failure>) -> Self {
        Self {
            choice: Err(failure.into()),
            ops: 0,
            memory: Memory::default(),
            notes: Notes::default(),
        }
    }
}

/// What a bot printed and marked in a turn, for its owner's eyes only.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    pub log: String,
    pub marks: Vec<Mark>,
    /// Whether there was more than a turn may keep.
    pub cut_short: bool,
}

impl Notes {
    pub const LOG_BYTES: usize = 16 * 1024;
    const MOST_MARKS: usize = 512;
    const LABEL_LENGTH: usize = 32;

    pub fn add_line(&mut self, line: &str) {
        let room = Self::LOG_BYTES.saturating_sub(self.log.len());
        self.cut_short |= line.len() >= room;
        if room > 0 {
            self.log.push_str(&line[..line.floor_char_boundary(room - 1)]);
            self.log.push('\n');
        }
    }

    pub fn add_mark(&mut self, cell: Cell, label: &str) {
        if self.marks.len() < Self::MOST_MARKS {
            self.marks.push(Mark { cell, label: label.chars().take(Self::LABEL_LENGTH).collect() });
        } else {
            self.cut_short = true;
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub cell: Cell,
    pub label: String,
}
