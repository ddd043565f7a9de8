//! Runs Rhai in this process. Only for scripts that need no containing.

use kob_engine::BotEngine;
use kob_protocol::{Failure, Problem, TurnReport};
use kob_rules::TurnRequest;
use kob_testkit::requests::first_turn;
use serde_json::Value;

thread_local! {
    static ENGINE: BotEngine = BotEngine::default();
}

pub fn run(code: &str, request: &TurnRequest) -> TurnReport {
    ENGINE.with(|engine| match engine.compile(code) {
        Ok(program) => engine.run(&program, request),
        Err(failure) => TurnReport::failed(failure),
    })
}

/// The compile error, or else the warnings.
pub fn complaints(code: &str) -> Vec<Failure> {
    ENGINE.with(|engine| match engine.compile(code) {
        Ok(_) => engine.warnings(code),
        Err(failure) => vec![failure],
    })
}

/// The name of the problem's variant, or of its kind of mistake.
pub fn kind_of(failure: &Failure) -> String {
    let text = match &failure.problem {
        Problem::Mistake { kind, .. } => format!("{kind:?}"),
        other => format!("{other:?}"),
    };
    text.split(' ').next().unwrap().to_owned()
}

/// A bot with these statements on its second line, and a few variables for them to use.
pub fn bot_with(statements: &str) -> String {
    let variables =
        "let moves = game.safe_moves(); let n = random(4); let ok = n > 1; let m = #{ room: 1 };";
    format!("fn choose(game) {{ {variables}\n{statements}\nUP\n}}")
}

/// The value of some statements, as JSON. `list` turns cells or a set into `[row, col]` pairs.
#[track_caller]
pub fn evaluate(statements: &str, request: &TurnRequest) -> Value {
    let code = format!(
        "fn list(items) {{ let all = []; for c in items {{ all.push([c.row, c.col]); }} all }}
         fn choose(game) {{ this.value = {{ {statements} }}; UP }}"
    );
    let report = run(&code, request);
    assert!(report.choice.is_ok(), "{statements}: {:?}", report.choice);
    serde_json::from_str::<Value>(&report.memory.0.unwrap()).unwrap()["value"].take()
}

/// What a bot prints on the first turn.
#[track_caller]
pub fn log_of(code: &str) -> String {
    let report = run(code, &first_turn());
    assert!(report.choice.is_ok(), "{code}: {:?}", report.choice);
    report.notes.log.trim_end().to_owned()
}
