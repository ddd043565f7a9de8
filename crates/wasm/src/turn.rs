//! All that a module can see or change in one turn, and what that comes to at its end.

use kob_protocol::{Failure, Notes, Problem, TurnReport};
use kob_rules::{Dice, Direction, TurnRequest};
use wasmi::{Error, TrapCode};

use crate::{FUEL_PER_OPERATION, fuel, kept, limits::Limits, output::MoveReader, quoted};

#[derive(Default)]
pub struct Turn {
    pub fuel_given: u64,
    /// What is still to be read.
    pub stdin: Vec<u8>,
    pub stdout: MoveReader,
    stderr: Vec<u8>,
    pub notes: Notes,
    pub kept: Vec<u8>,
    pub has_kept_too_much: bool,
    /// `None` while the module is only being checked.
    pub dice: Option<Dice>,
    pub limits: Limits,
}

impl Turn {
    pub fn new(request: &TurnRequest) -> Self {
        let turn = request.line.steps.len() as u8 + 1;
        Self {
            fuel_given: fuel::for_budget(request.budget),
            stdin: format!("{}\n", request.line).into_bytes(),
            kept: kept::load(&request.memory),
            dice: Some(Dice::for_turn(request.seed, request.line.seat, turn)),
            ..Self::default()
        }
    }

    pub fn log(&mut self, bytes: &[u8]) {
        let room = Notes::LOG_BYTES - self.stderr.len();
        self.notes.cut_short |= bytes.len() > room;
        self.stderr.extend(&bytes[..bytes.len().min(room)]);
    }

    /// `stopped_by` is `None` if `_start` returned.
    pub fn into_report(mut self, stopped_by: Option<Error>, fuel_left: u64) -> TurnReport {
        let is_out_of_fuel = stopped_by.as_ref().is_some_and(fuel::has_run_out);
        let fuel_used = if is_out_of_fuel { self.fuel_given } else { self.fuel_given - fuel_left };
        let choice = match self.stdout.digit {
            _ if self.has_kept_too_much => Err(Problem::KeptTooMuch { limit: kept::MOST_BYTES }),
            Some(digit) => Direction::from_digit(digit)
                .ok_or_else(|| Problem::NotADirection { value: digit.to_string() }),
            None => Err(self.why_there_is_no_move(stopped_by.as_ref())),
        };
        for line in String::from_utf8_lossy(&self.stderr).lines() {
            self.notes.add_line(line);
        }
        // A move stands whatever happens after it, but the author should hear of a crash.
        let is_a_crash = |error: &Error| !is_out_of_fuel && error.i32_exit_status().is_none();
        if let Some(crash) = stopped_by.filter(is_a_crash).filter(|_| choice.is_ok()) {
            self.notes.add_line(&format!("trap: {crash}"));
        }
        TurnReport {
            choice: choice.map_err(Failure::from),
            ops: fuel_used.div_ceil(FUEL_PER_OPERATION),
            memory: kept::save(&self.kept),
            notes: self.notes,
        }
    }

    fn why_there_is_no_move(&self, stopped_by: Option<&Error>) -> Problem {
        let Some(error) = stopped_by else { return Problem::NoMovePrinted { status: 0 } };
        match (error.as_trap_code(), error.i32_exit_status()) {
            _ if self.limits.has_refused_memory => Problem::OutOfMemory,
            (Some(TrapCode::OutOfFuel), _) => {
                Problem::NoMoveInBudget { budget: self.fuel_given / FUEL_PER_OPERATION }
            }
            (Some(TrapCode::StackOverflow), _) => Problem::StackOverflow,
            (_, Some(status)) => Problem::NoMovePrinted { status },
            _ => Problem::Trap { detail: quoted(&error.to_string()) },
        }
    }
}
