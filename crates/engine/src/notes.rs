//! Collects what a bot prints and marks during a turn.

use std::cell::RefCell;

use kob_protocol::{Mark, Notes};
use kob_rules::Cell;

const LOG_BYTES: usize = 16 * 1024;
const MAX_MARKS: usize = 512;
const LABEL_LENGTH: usize = 32;

thread_local! {
    static NOTES: RefCell<Notes> = RefCell::default();
}

pub fn log(line: &str) {
    NOTES.with_borrow_mut(|notes| {
        let room = LOG_BYTES.saturating_sub(notes.log.len());
        notes.cut_short |= line.len() >= room;
        if room > 0 {
            notes.log.push_str(&line[..line.floor_char_boundary(room - 1)]);
            notes.log.push('\n');
        }
    });
}

pub fn mark(cell: Cell, label: &str) {
    NOTES.with_borrow_mut(|notes| {
        if notes.marks.len() < MAX_MARKS {
            notes.marks.push(Mark { cell, label: label.chars().take(LABEL_LENGTH).collect() });
        } else {
            notes.cut_short = true;
        }
    });
}

pub fn take() -> Notes {
    NOTES.take()
}
