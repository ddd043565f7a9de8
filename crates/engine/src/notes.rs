//! Collects what a bot prints and marks during a turn.

use std::cell::RefCell;

use kob_protocol::Notes;
use kob_rules::Cell;

thread_local! {
    static NOTES: RefCell<Notes> = RefCell::default();
}

pub fn log(line: &str) {
    NOTES.with_borrow_mut(|notes| notes.add_line(line));
}

pub fn mark(cell: Cell, label: &str) {
    NOTES.with_borrow_mut(|notes| notes.add_mark(cell, label));
}

pub fn take() -> Notes {
    NOTES.take()
}
