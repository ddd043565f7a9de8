//! The web worker that runs bots in the browser. The page terminates it to stop a bot.

use std::cell::RefCell;

use king_of_bots::{
    bots::{
        BotEngine, Program,
        heap::{self, CappedHeap},
        house_code,
    },
    protocol::{Failure, TurnReport, TurnRequest, WorkerBot, WorkerJob},
};
use wasm_bindgen::prelude::*;

#[global_allocator]
static HEAP: CappedHeap = CappedHeap { overflow: std::process::abort };

thread_local! {
    static ENGINE: BotEngine = BotEngine::default();
    static LAST: RefCell<Option<(WorkerBot, Result<Program, Failure>)>> = const { RefCell::new(None) };
}

fn main() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen]
pub fn play(job: &str) -> Result<String, JsError> {
    let WorkerJob { bot, line, seed, budget, memory } = serde_json::from_str(job)?;
    let request = TurnRequest { line: line.parse()?, seed, budget, memory };
    let (bot, program) = LAST.take().filter(|(last, _)| *last == bot).unwrap_or_else(|| {
        let code = match &bot {
            WorkerBot::House(house) => house_code(*house),
            WorkerBot::Code(code) => code,
        };
        let program = ENGINE.with(|engine| engine.compile(code));
        (bot, program)
    });
    let report = match &program {
        Ok(program) => ENGINE.with(|engine| heap::capped(|| engine.run(program, &request))),
        Err(failure) => TurnReport::failed(failure.clone()),
    };
    LAST.set(Some((bot, program)));
    Ok(serde_json::to_string(&report)?)
}
