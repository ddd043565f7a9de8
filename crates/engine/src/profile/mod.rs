//! Counts a turn's operations by function and by line.
//!
//! Rhai tells its hooks nothing of where an operation is, unless it is built with a debugger that would
//! slow every bot. So a turn is run again on a copy of the code with markers in it. Each marker hands
//! back the operations that it took, so the bot sees the same counts and does the same.

mod markers;

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use kob_protocol::{FunctionOps, LineOps, OpsProfile};
use kob_rules::TurnRequest;

use crate::{BotEngine, Program, meter};

/// What Rhai counts for each kind of marker. The tests check both.
const STATEMENT_MARKER_OPS: u64 = 4;
const BLOCK_MARKER_OPS: u64 = 6;

#[derive(Clone, Copy)]
struct Place {
    line: u32,
    function: usize,
}

#[derive(Default)]
struct Tally {
    /// For each block that is running, the innermost last.
    places: Vec<Place>,
    /// The operations that have been given to a place.
    counted: u64,
    by_line: BTreeMap<u32, u64>,
    functions: Vec<FunctionOps>,
}

thread_local! {
    static TALLY: RefCell<Tally> = RefCell::default();
}

impl Tally {
    /// Gives the operations since the last marker to the place that was running.
    fn catch_up(&mut self) {
        let ops = meter::used().saturating_sub(self.counted);
        if let Some(place) = self.places.last().filter(|_| ops > 0)
            && let Some(function) = self.functions.get_mut(place.function)
        {
            self.counted += ops;
            function.ops += ops;
            *self.by_line.entry(place.line).or_default() += ops;
        }
    }
}

/// A block's first variable. Rhai drops it however the block is left.
struct BlockGuard;

impl Drop for BlockGuard {
    fn drop(&mut self) {
        TALLY.with_borrow_mut(|tally| {
            tally.catch_up();
            tally.places.pop();
        });
    }
}

fn begin_statement(line: i64) {
    meter::refund(STATEMENT_MARKER_OPS);
    TALLY.with_borrow_mut(|tally| {
        tally.catch_up();
        if let Some(place) = tally.places.last_mut() {
            place.line = line as u32;
        }
    });
}

fn begin_block(line: i64, function: i64, is_a_body: bool) -> Rc<BlockGuard> {
    meter::refund(BLOCK_MARKER_OPS);
    TALLY.with_borrow_mut(|tally| {
        tally.catch_up();
        tally.places.push(Place { line: line as u32, function: function as usize });
        if let Some(function) = tally.functions.get_mut(function as usize) {
            function.calls += u64::from(is_a_body);
        }
    });
    Rc::new(BlockGuard)
}

/// An engine that knows the markers. One that plays games does not, and so pays nothing for them.
pub struct Profiler(BotEngine);

impl Profiler {
    pub fn new(mut engine: BotEngine) -> Self {
        engine
            .0
            .register_fn(markers::STATEMENT, begin_statement)
            .register_fn(markers::BLOCK, begin_block);
        Self(engine)
    }

    /// `None` if the code does not compile, with or without markers. Callers compare the total with that
    /// of the real turn, since a bot that runs out of time or memory need not do the same twice.
    pub fn profile(&self, code: &str, request: &TurnRequest) -> Option<OpsProfile> {
        let mut names = Vec::new();
        let mut with_markers = |code: &str| {
            let marked = markers::mark(code);
            names = marked.functions;
            marked.code
        };
        let program = Program::compile_changed(&self.0.0, code, Some(&mut with_markers)).ok()?;
        let mut functions: Vec<_> =
            names.into_iter().map(|name| FunctionOps { name, calls: 0, ops: 0 }).collect();
        functions[0].calls = 1;
        let line = program.choose_location.map_or(1, |location| location.line);
        TALLY.set(Tally {
            places: vec![Place { line, function: 0 }],
            functions,
            ..Tally::default()
        });

        self.0.run(&program, request);
        let mut tally = TALLY.take();
        tally.catch_up();
        let mut profile = OpsProfile::default();
        profile.add(OpsProfile {
            total: tally.counted,
            functions: tally.functions.into_iter().filter(|function| function.calls > 0).collect(),
            lines: tally.by_line.into_iter().map(|(line, ops)| LineOps { line, ops }).collect(),
        });
        Some(profile)
    }
}
