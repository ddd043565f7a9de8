//! Counts a turn's operations. Rhai's own count misses the work done in callbacks and helpers.

use std::{
    cell::Cell,
    sync::atomic::{AtomicU8, Ordering::Relaxed},
};

use kob_protocol::Problem;
use kob_rules::Budget;

use crate::{Fallible, raise};

/// A spent bot is stopped at its next variable, because an error raised there says where it was.
/// One that reads no variable, or catches the error, is terminated this many operations later.
const OVERRUN: u64 = 32;

thread_local! {
    static USED: Cell<u64> = const { Cell::new(0) };
    static BUDGET: Cell<u64> = const { Cell::new(0) };
}

/// A limit that the count cannot see. It is raised from a signal handler or the allocator.
#[derive(Clone, Copy)]
pub enum Alarm {
    Time = 1,
    Memory,
}

static ALARM: AtomicU8 = AtomicU8::new(0);

impl Alarm {
    pub fn raise(self) {
        ALARM.store(self as u8, Relaxed);
    }

    pub fn clear() {
        ALARM.store(0, Relaxed);
    }
}

pub(super) fn start(budget: Budget) {
    USED.set(0);
    BUDGET.set(budget.ops());
}

pub(super) fn used() -> u64 {
    USED.get().min(BUDGET.get())
}

pub(super) fn left() -> u64 {
    BUDGET.get() - used()
}

/// Pays for a small piece of work that is already done.
#[inline]
pub(super) fn spend(ops: impl Into<u64>) {
    USED.set(USED.get().saturating_add(ops.into()));
}

/// Pays for work that must not start unless the budget covers it.
#[inline]
pub(super) fn prepay(ops: u64) -> Fallible<()> {
    spend(ops);
    check()
}

#[inline]
pub(super) fn check() -> Fallible<()> {
    stop().map_or(Ok(()), |problem| Err(raise(problem)))
}

/// Counts one of Rhai's operations, and says whether to terminate the script.
#[inline]
pub(super) fn tick() -> bool {
    spend(1u8);
    USED.get() > BUDGET.get() + OVERRUN
}

/// Why the turn must stop, once it must.
#[inline]
pub(super) fn stop() -> Option<Problem> {
    match ALARM.load(Relaxed) {
        0 if USED.get() <= BUDGET.get() => None,
        0 => Some(Problem::OutOfBudget { budget: BUDGET.get() }),
        alarm => {
            // No operation is left to a bot that tries to catch this.
            USED.set(USED.get().max(BUDGET.get()));
            Some(if alarm == Alarm::Time as u8 { Problem::OutOfTime } else { Problem::OutOfMemory })
        }
    }
}
