//! Fuel is the interpreter's count of work: about one for each instruction. Operations and the
//! module's clocks are both read from it. Bots rely on these rates, so they never change.

use kob_rules::Budget;
use wasmi::{Caller, Error, TrapCode};

use crate::turn::Turn;

/// At this rate a full budget takes about as much CPU time as a full search in Rhai.
pub const FUEL_PER_OPERATION: u64 = 100;
/// So that the standard budget reads as one second.
pub const NANOSECONDS_PER_FUEL: u64 = 1_000_000_000 / for_budget(Budget::STANDARD);
/// For a call of an import, and for each buffer that it is given. Each byte costs one more.
pub const PER_CALL: u64 = FUEL_PER_OPERATION;

pub const fn for_budget(budget: Budget) -> u64 {
    budget.ops() * FUEL_PER_OPERATION
}

/// Pays for an import's work, before it is done.
pub fn spend(caller: &mut Caller<Turn>, fuel: u64) -> Result<(), Error> {
    let left = caller.get_fuel()?.checked_sub(fuel).ok_or(TrapCode::OutOfFuel)?;
    caller.set_fuel(left)
}

pub fn nanoseconds_so_far(caller: &Caller<Turn>) -> Result<u64, Error> {
    Ok((caller.data().fuel_given - caller.get_fuel()?) * NANOSECONDS_PER_FUEL)
}

pub fn has_run_out(error: &Error) -> bool {
    error.as_trap_code() == Some(TrapCode::OutOfFuel)
}
