//! Counts a turn's operations. Rhai's own count misses the work done in callbacks and helpers.

use std::{
    cell::Cell,
    sync::atomic::{AtomicU8, Ordering::Relaxed},
};

use kob_protocol::Problem;
use kob_rules::Budget;

use crate::{RhaiResult, raise};

/// A bot that has used its budget is stopped when it next reads a variable, because an error raised
/// there says where it was. One that reads no variable, or catches the error, is terminated this
/// many operations later.
const OVERRUN: i64 = 32;

thread_local! {
    /// Negative once the budget is overspent. Counting down makes each operation's check one comparison.
    static LEFT: Cell<i64> = const { Cell::new(0) };
    static BUDGET: Cell<u64> = const { Cell::new(0) };
}

/// A limit that the count cannot see. It is raised from a signal handler or the allocator.
#[derive(Clone, Copy)]
pub enum Alarm {
    Time = 1,
    Memory,
}

const NO_ALARM: u8 = 0;

static ALARM: AtomicU8 = AtomicU8::new(NO_ALARM);

impl Alarm {
    #[inline]
    pub fn raise(self) {
        ALARM.store(self as u8, Relaxed);
    }

    pub fn clear() {
        ALARM.store(NO_ALARM, Relaxed);
    }
}

pub(super) fn start(budget: Budget) {
    LEFT.set(budget.ops().cast_signed());
    BUDGET.set(budget.ops());
}

pub(super) fn used() -> u64 {
    BUDGET.get().saturating_sub(left())
}

pub(super) fn left() -> u64 {
    LEFT.get().max(0).cast_unsigned()
}

/// Pays for a small piece of work that is already done.
#[inline]
pub(super) fn spend(ops: impl Into<u64>) {
    LEFT.set(LEFT.get().saturating_sub_unsigned(ops.into()));
}

/// For work that is not the bot's.
pub(super) fn refund(ops: u64) {
    LEFT.set(LEFT.get().saturating_add_unsigned(ops).min(BUDGET.get().cast_signed()));
}

/// Pays for work that must not start unless the budget covers it.
#[inline]
pub(super) fn prepay(ops: u64) -> RhaiResult<()> {
    spend(ops);
    check()
}

/// Fails if the turn must stop.
#[inline]
pub(super) fn check() -> RhaiResult<()> {
    if may_go_on() { Ok(()) } else { stop() }
}

#[inline]
pub(super) fn may_go_on() -> bool {
    ALARM.load(Relaxed) == NO_ALARM && LEFT.get() >= 0
}

#[cold]
fn stop() -> RhaiResult<()> {
    exceeded_limit().map_or(Ok(()), |problem| Err(raise(problem)))
}

/// Counts one of Rhai's operations, and says whether to terminate the script.
#[inline]
pub(super) fn tick() -> bool {
    let left = LEFT.get();
    let has_overrun = left <= -OVERRUN;
    if !has_overrun {
        LEFT.set(left - 1);
    }
    has_overrun
}

/// Why the turn must stop, once it must.
pub(super) fn exceeded_limit() -> Option<Problem> {
    match ALARM.load(Relaxed) {
        NO_ALARM if LEFT.get() >= 0 => None,
        NO_ALARM => Some(Problem::OutOfBudget { budget: BUDGET.get() }),
        alarm => {
            // No operation is left to a bot that tries to catch this.
            LEFT.set(LEFT.get().min(0));
            Some(if alarm == Alarm::Time as u8 { Problem::OutOfTime } else { Problem::OutOfMemory })
        }
    }
}
