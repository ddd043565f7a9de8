//! Running one turn of a bot.

use kob_protocol::{Failure, Problem, TurnReport};
use kob_rules::{Dice, Direction, Memory, TurnRequest};
use rhai::{CallFnOptions, Dynamic, Engine, Scope};

use crate::{
    Program, RhaiResult, api, api::ScriptGame, check, constants, constants::NameFilter, diagnose,
    language, memory, meter, notes, program::normalised, raise,
};

/// Deep enough to search to the end of a real game, and shallow enough for a browser's stack.
pub(super) const CALL_DEPTH: u32 = 150;
const EXPRESSION_DEPTH: usize = 256;

/// Compiles and runs bots. It keeps nothing from one turn to the next.
///
/// It does not contain them: a bot can still exhaust time, memory or the stack. Users' code
/// belongs in a child process or a web worker.
pub struct BotEngine(pub(super) Engine);

impl Default for BotEngine {
    fn default() -> Self {
        let mut engine = Engine::new_raw();
        language::install(&mut engine);
        api::install(&mut engine);
        engine
            // Our own limit, in the hook below, is met first, because its error has a location.
            .set_max_call_levels(CALL_DEPTH as usize + 10)
            .set_max_expr_depths(EXPRESSION_DEPTH, EXPRESSION_DEPTH)
            .on_print(notes::log)
            .on_debug(|text, _, _| notes::log(text))
            .on_progress(|_| count_operation());
        // Rhai marks this hook as deprecated only to say that it may change, and Rhai is pinned.
        #[allow(deprecated)]
        engine.on_var(|name, index, mut context| {
            let is_local = index > 0;
            let is_too_deep = context.call_level() > CALL_DEPTH as usize;
            // Nearly every read ends here, so it is kept apart from the rest.
            if is_local && !is_too_deep && meter::may_go_on() && !constants::may_be_a_slot(name) {
                return Ok(None);
            }
            before_a_read(name, is_local, is_too_deep, context.scope_mut())
        });
        Self(engine)
    }
}

/// Any `Some` terminates the script.
#[inline]
fn count_operation() -> Option<Dynamic> {
    // `then_some` would make and drop a value on every operation.
    if meter::tick() { Some(Dynamic::UNIT) } else { None }
}

#[inline(never)]
fn before_a_read(
    name: &str,
    is_local: bool,
    is_too_deep: bool,
    scope: &mut Scope,
) -> RhaiResult<Option<Dynamic>> {
    meter::check()?;
    if is_too_deep {
        return Err(raise(Problem::CallsTooDeep { limit: CALL_DEPTH }));
    }
    constants::resolve(name, is_local, scope)
}

impl BotEngine {
    /// Calls `watch` now and then while a bot runs, for a host that has no timer signal with which
    /// to raise an alarm.
    pub fn watched_by(mut self, watch: fn()) -> Self {
        self.0.on_progress(move |operations| {
            if operations % 256 == 0 {
                watch();
            }
            count_operation()
        });
        self
    }

    pub fn compile(&self, code: &str) -> Result<Program, Failure> {
        Program::compile(&self.0, code)
    }

    /// What looks wrong in code that compiles, in the order of the code. It runs none of it.
    pub fn warnings(&self, code: &str) -> Vec<Failure> {
        check::warnings(&self.0, &normalised(code))
    }

    pub fn run(&self, program: &Program, request: &TurnRequest) -> TurnReport {
        let position = request.line.position();
        let seat = request.line.seat;
        meter::start(request.budget);
        constants::reset(program.slot_names);
        api::begin_turn(Dice::for_turn(request.seed, seat, position.turn()));
        let mut this = memory::load(&request.memory);

        let returned = self.call_choose(program, ScriptGame::new(position, seat), &mut this);
        let ops = meter::used();
        let choice = self.choice_from(program, returned);
        let saved =
            memory::save(&this).map_err(|problem| Failure::new(problem, program.choose_location));
        constants::reset(NameFilter::EMPTY);

        let (choice, memory) = match saved {
            Ok(memory) => (choice, memory),
            // A bot that had already failed keeps its first failure.
            Err(failure) => (choice.and(Err(failure)), Memory::default()),
        };
        TurnReport { choice, ops, memory, notes: notes::take() }
    }

    /// Runs the top-level code, and defines each constant as soon as it has its value.
    fn run_top_level(&self, program: &Program) -> RhaiResult<Scope<'static>> {
        let mut scope = Scope::new();
        for part in &program.top_level {
            let variables_before = scope.len();
            self.0.run_ast_with_scope(&mut scope, &part.code)?;
            let Some(name) = &part.constant else { continue };
            match scope.get(name) {
                // A constant that reuses an earlier variable's name does not lengthen the scope.
                Some(value) if scope.len() > variables_before || value.is_read_only() => {
                    constants::define(name.clone(), value.flatten_clone());
                }
                // A top-level `return` came first.
                _ => break,
            }
        }
        Ok(scope)
    }

    fn call_choose(
        &self,
        program: &Program,
        game: ScriptGame,
        this: &mut Dynamic,
    ) -> RhaiResult<Dynamic> {
        // Top-level variables count towards the bot's memory until `choose` returns.
        let _top_level = self.run_top_level(program)?;
        let options = CallFnOptions::new().eval_ast(false).bind_this_ptr(this);
        self.0.call_fn_with_options(
            options,
            &mut Scope::new(),
            &program.functions,
            "choose",
            (game,),
        )
    }

    /// The move that the turn comes to, given what `choose` returned and whether it hit a limit.
    fn choice_from(
        &self,
        program: &Program,
        returned: RhaiResult<Dynamic>,
    ) -> Result<Direction, Failure> {
        let exceeded = meter::exceeded_limit();
        if let (Some(Problem::OutOfBudget { .. }), Some(way)) = (&exceeded, api::standing_answer())
        {
            return Ok(way);
        }
        let outcome = match returned {
            Ok(value) => api::returned_direction(&value)
                .map_err(|problem| Failure::new(problem, program.choose_location)),
            Err(error) => Err(diagnose::run_error(&self.0, program, &error)),
        };
        // Whatever a bot did after it hit a limit, the limit is why it lost.
        match (exceeded, outcome) {
            (None, outcome) => outcome,
            (Some(problem), Err(failure)) => Err(Failure { problem, fix: None, ..failure }),
            (Some(problem), Ok(_)) => Err(Failure::new(problem, program.choose_location)),
        }
    }
}
