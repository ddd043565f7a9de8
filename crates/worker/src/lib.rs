//! The web worker that runs bots in the browser. The page terminates it to stop a bot.
#![cfg(target_arch = "wasm32")]

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
};

use kob_engine::{BotEngine, Program, heap, heap::CappedHeap, house_code, meter::Alarm};
use kob_protocol::{Failure, House, TurnReport, WorkerBot, WorkerJob, WorkerReply, WorkerTurn};
use kob_rules::{Map, PositionLine, Record, Seat, TurnRequest, WallCount};
use wasm_bindgen::{prelude::*, throw_str};

/// Both sides of a game, and room for a third.
const PROGRAMS_KEPT: usize = 3;
/// Closures can form cycles that are never freed.
const MOST_HELD: isize = 48 << 20;

// What is thrown here is the name of a `WorkerReply`, which the loader passes on.
#[global_allocator]
static HEAP: CappedHeap = CappedHeap { overflow: || throw_str("out_of_memory") };

thread_local! {
    static ENGINE: BotEngine = BotEngine::default().watched_by(check_the_clock);
    static DEADLINE: Cell<f64> = const { Cell::new(0.0) };
    /// Most recently used first.
    static PROGRAMS: RefCell<VecDeque<(WorkerBot, Rc<Program>)>> = RefCell::default();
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
    let (seed, budget, memory) = Default::default();
    let line = PositionLine::new(&Record::new(Map::generate(seed, WallCount::STANDARD)), Seat::A);
    _ = play(WorkerBot::House(House::Flood), TurnRequest { line, seed, budget, memory }.into());
}

#[wasm_bindgen]
pub fn answer(job: &str) -> Result<String, JsError> {
    let WorkerJob { bot, turn } = serde_json::from_str(job)?;
    let reply = match turn {
        Some(turn) => play(bot, turn)?,
        None => WorkerReply::Compiled(compile(bot).err()),
    };
    Ok(serde_json::to_string(&reply)?)
}

fn play(bot: WorkerBot, turn: WorkerTurn) -> Result<WorkerReply, JsError> {
    let WorkerTurn { line, seed, budget, memory } = turn;
    let (request, program) =
        (TurnRequest { line: line.parse()?, seed, budget, memory }, compile(bot));
    let started = now();
    DEADLINE.set(started + budget.browser_backstop_ms());
    let report = match program {
        Ok(program) => ENGINE.with(|engine| heap::capped(|| engine.run(&program, &request))),
        Err(failure) => TurnReport::failed(failure),
    };
    Ok(WorkerReply::Played { report, ms: now() - started, worn_out: heap::held() > MOST_HELD })
}

fn compile(bot: WorkerBot) -> Result<Rc<Program>, Failure> {
    PROGRAMS.with_borrow_mut(|programs| {
        let place = programs.iter().position(|(known, _)| *known == bot);
        let program = match place.and_then(|place| programs.remove(place)) {
            Some((_, program)) => program,
            None => {
                let code = match &bot {
                    WorkerBot::House(house) => house_code(*house),
                    WorkerBot::Code(code) => code,
                };
                Rc::new(ENGINE.with(|engine| heap::capped(|| engine.compile(code)))?)
            }
        };
        programs.push_front((bot, program.clone()));
        programs.truncate(PROGRAMS_KEPT);
        Ok(program)
    })
}

fn check_the_clock() {
    if now() > DEADLINE.get() {
        Alarm::Time.raise();
    }
}
