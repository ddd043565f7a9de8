//! Running one turn of a bot.

use kob_protocol::{Failure, Problem, TurnReport};
use kob_rules::{Dice, Direction, TurnRequest};
use rhai::{CallFnOptions, Dynamic, Engine, Scope};

use crate::{
    Fallible, Program, api, api::Game, constants, constants::NameFilter, diagnose, language,
    memory, meter, notes, raise,
};

/// Deep enough to search to the end of a real game, and shallow enough for a browser's stack.
pub(super) const CALL_DEPTH: u32 = 150;
const EXPRESSION_DEPTH: usize = 256;

/// Compiles and runs bots. It keeps nothing from one turn to the next.
///
/// It does not contain them: a bot can still exhaust time, memory or the stack. Users' code
/// belongs in a child process or a web worker.
pub struct BotEngine(Engine);

impl Default for BotEngine {
    fn default() -> Self {
        let mut engine = Engine::new_raw();
        language::install(&mut engine);
        api::install(&mut engine);
        engine
            .set_max_call_levels(CALL_DEPTH as usize + 10)
            .set_max_expr_depths(EXPRESSION_DEPTH, EXPRESSION_DEPTH)
            .on_print(notes::log)
            .on_debug(|text, _, _| notes::log(text))
            .on_progress(|_| meter::tick().then_some(Dynamic::UNIT));
        // Rhai marks this hook as deprecated only to say that it may change, and Rhai is pinned.
        #[allow(deprecated)]
        engine.on_var(|name, index, mut context| {
            meter::check()?;
            if context.call_level() > CALL_DEPTH as usize {
                return Err(raise(Problem::CallsTooDeep { limit: CALL_DEPTH }));
            }
            constants::resolve(name, index > 0, context.scope_mut())
        });
        Self(engine)
    }
}

impl BotEngine {
    /// Calls `watch` now and then while a bot runs, for a host that has no timer signal with which
    /// to raise an alarm.
    pub fn watched_by(mut self, watch: fn()) -> Self {
        self.0.on_progress(move |operations| {
            if operations % 256 == 0 {
                watch();
            }
            meter::tick().then_some(Dynamic::UNIT)
        });
        self
    }

    pub fn compile(&self, code: &str) -> Result<Program, Failure> {
        Program::compile(&self.0, code)
    }

    pub fn run(&self, program: &Program, request: &TurnRequest) -> TurnReport {
        let (position, seat) = (request.line.position(), request.line.seat);
        meter::start(request.budget);
        constants::reset(program.slots);
        api::begin_turn(Dice::for_turn(request.seed, seat, position.turn()));
        let mut this = memory::load(&request.memory);

        let returned = self.call_choose(program, Game::new(position, seat), &mut this);
        let ops = meter::used();
        let choice = self.judge(program, returned);
        let saved = memory::save(&this).map_err(|problem| Failure::new(problem, program.choose_at));
        constants::reset(NameFilter::of([].into_iter()));

        let (choice, memory) = match saved {
            Ok(memory) => (choice, memory),
            Err(failure) => (choice.and(Err(failure)), Default::default()),
        };
        TurnReport { choice, ops, memory, notes: notes::take() }
    }

    fn call_choose(&self, program: &Program, game: Game, this: &mut Dynamic) -> Fallible<Dynamic> {
        let mut scope = Scope::new();
        for stretch in &program.top_level {
            let before = scope.len();
            self.0.run_ast_with_scope(&mut scope, &stretch.code)?;
            let Some(name) = &stretch.constant else { continue };
            match scope.get(name) {
                Some(value) if scope.len() > before || value.is_read_only() => {
                    constants::define(name.clone(), value.flatten_clone());
                }
                // A top-level `return` came first.
                _ => break,
            }
        }
        let options = CallFnOptions::new().eval_ast(false).bind_this_ptr(this);
        self.0.call_fn_with_options(
            options,
            &mut Scope::new(),
            &program.functions,
            "choose",
            (game,),
        )
    }

    fn judge(&self, program: &Program, returned: Fallible<Dynamic>) -> Result<Direction, Failure> {
        let stop = meter::stop();
        if let (Some(Problem::OutOfBudget { .. }), Some(way)) = (&stop, api::standing_answer()) {
            return Ok(way);
        }
        let outcome = match returned {
            Ok(value) => {
                api::returned_direction(&value).map_err(|p| Failure::new(p, program.choose_at))
            }
            Err(error) => Err(diagnose::run_error(&self.0, program, &error)),
        };
        // Whatever a stopped bot did next, the stop is why it lost.
        match (stop, outcome) {
            (None, outcome) => outcome,
            (Some(problem), Err(failure)) => Err(Failure { problem, ..failure }),
            (Some(problem), Ok(_)) => Err(Failure::new(problem, program.choose_at)),
        }
    }
}
