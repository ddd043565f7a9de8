//! The web worker that runs bots in the browser. The page terminates it to stop a bot.
#![cfg(target_arch = "wasm32")]

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use hashlink::LruCache;
use kob_engine::{
    BotEngine, Profiler, RhaiRuntime, constant_spans, heap, heap::CappedHeap, house_code,
    meter::Alarm,
};
use kob_protocol::{
    CompiledBot, Failure, House, PROFILING_SLOWDOWN, Runtime, TurnReport, WorkerAnalysis,
    WorkerBot, WorkerReply, WorkerRequest, WorkerTurn,
};
use kob_rules::{Budget, Match, Seed, TurnRequest, WallCount, blunders};
use wasm_bindgen::{prelude::*, throw_str};

/// Both sides of a game, and room for a third.
const PROGRAMS_KEPT: usize = 3;
/// Closures can form cycles that are never freed. Past this much, the worker asks to be replaced.
const MOST_BYTES_HELD: isize = 48 << 20;

// What is thrown here is the name of a `WorkerReply`, which the loader passes on.
#[global_allocator]
static HEAP: CappedHeap = CappedHeap { overflow: || throw_str("out_of_memory") };

thread_local! {
    static RHAI: RhaiRuntime = RhaiRuntime::new(BotEngine::default().watched_by(check_the_clock));
    static PROFILER: Profiler = Profiler::new(BotEngine::default().watched_by(check_the_clock));
    /// When the running bot is stopped, on the clock of [`now`].
    static DEADLINE: Cell<f64> = const { Cell::new(0.0) };
    /// Compiled bots, by their code.
    static PROGRAMS: RefCell<LruCache<String, Rc<dyn CompiledBot>>> =
        RefCell::new(LruCache::new(PROGRAMS_KEPT));
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|_| throw_str("panicked")));
    warm_up();
}

/// A browser compiles each function when it is first called. That must not show as a bot's own time.
fn warm_up() {
    let game = Match::new(Seed::default(), WallCount::STANDARD, Budget::STANDARD);
    if let Some(request) = game.next_request() {
        _ = play(&WorkerBot::House(House::Flood), request.into());
    }
}

/// Takes a [`WorkerRequest`] and gives a [`WorkerReply`], both as JSON.
#[wasm_bindgen]
pub fn answer(request: &str) -> Result<String, JsError> {
    let WorkerRequest { bot, turn, wants_warnings, analysis } = serde_json::from_str(request)?;
    let reply = match (analysis, turn) {
        (Some(WorkerAnalysis::Blunders(record)), _) => WorkerReply::Blunders(blunders(&record)),
        (Some(WorkerAnalysis::Constants), _) => {
            WorkerReply::Constants(constant_spans(code_of(&bot)))
        }
        (Some(WorkerAnalysis::Profile), Some(turn)) => profile(&bot, turn)?,
        (_, Some(turn)) => play(&bot, turn)?,
        (_, None) if wants_warnings => {
            WorkerReply::Warnings(RHAI.with(|rhai| rhai.warnings(code_of(&bot))))
        }
        (_, None) => WorkerReply::Compiled(compile(&bot).err()),
    };
    Ok(serde_json::to_string(&reply)?)
}

fn profile(bot: &WorkerBot, turn: WorkerTurn) -> Result<WorkerReply, JsError> {
    let request = TurnRequest::try_from(turn)?;
    DEADLINE.set(now() + PROFILING_SLOWDOWN as f64 * request.budget.browser_backstop_ms());
    let profile =
        PROFILER.with(|profiler| heap::capped(|| profiler.profile(code_of(bot), &request)));
    Ok(WorkerReply::Profiled(profile))
}

fn play(bot: &WorkerBot, turn: WorkerTurn) -> Result<WorkerReply, JsError> {
    let request = TurnRequest::try_from(turn)?;
    let program = compile(bot);
    let started = now();
    DEADLINE.set(started + request.budget.browser_backstop_ms());
    let report = match program {
        Ok(program) => program.play(&request),
        Err(failure) => TurnReport::failed(failure),
    };
    let is_leaking = heap::held() > MOST_BYTES_HELD;
    Ok(WorkerReply::Played { report, ms: now() - started, is_leaking })
}

fn code_of(bot: &WorkerBot) -> &str {
    match bot {
        WorkerBot::House(house) => house_code(*house),
        WorkerBot::Code(code) => code,
    }
}

fn compile(bot: &WorkerBot) -> Result<Rc<dyn CompiledBot>, Failure> {
    let code = code_of(bot);
    if let Some(program) = PROGRAMS.with_borrow_mut(|programs| programs.get(code).cloned()) {
        return Ok(program);
    }
    let program = Rc::<dyn CompiledBot>::from(RHAI.with(|rhai| rhai.load(code.as_bytes()))?);
    PROGRAMS.with_borrow_mut(|programs| programs.insert(code.to_owned(), program.clone()));
    Ok(program)
}

fn check_the_clock() {
    if now() > DEADLINE.get() {
        Alarm::Time.raise();
    }
}
