//! Hostile bots, in real child processes.

use std::fs;

use kob_protocol::{Problem, TurnReport};
use kob_rules::Direction;
use kob_sandbox::{Code, Launcher, Sandbox};
use kob_testkit::requests::first_turn;
use serde_json::json;

use crate::support::{
    command::{KOB, in_checkout},
    server::STEADY,
};

fn sandbox() -> Sandbox {
    Sandbox::new(Launcher::of(KOB.into()))
}

fn play(sandbox: &mut Sandbox, code: &str) -> TurnReport {
    sandbox.play(&Code::new(code), &first_turn()).unwrap()
}

/// The first line of each script names the reason that it must forfeit for.
#[test]
fn each_hostile_bot_forfeits_and_the_next_bot_is_unharmed() {
    let mut sandbox = sandbox();
    let usual = play(&mut sandbox, STEADY);
    let scripts: Vec<_> = fs::read_dir(in_checkout("tests/hostile")).unwrap().collect();
    assert!(usual.choice.is_ok() && scripts.len() > 20);
    for path in scripts.into_iter().map(|script| script.unwrap().path()) {
        let code = fs::read_to_string(&path).unwrap();
        let reason = code.lines().next().unwrap().strip_prefix("// Ends in: ").unwrap();
        let failure = play(&mut sandbox, &code).choice.expect_err(&code);
        assert_eq!(json!(failure.reason()), reason, "{path:?}: {failure:?}");
        assert_eq!(play(&mut sandbox, STEADY), usual, "after {path:?}");
    }
}

#[test]
fn deeply_nested_source_is_refused() {
    let mut sandbox = sandbox();
    let shapes =
        [("(", ")"), ("[", "]"), ("{", "}"), ("-", ""), ("!", ""), ("#{a:", "}"), ("||", "")];
    for (open, close) in
        shapes.into_iter().chain([("`${", "}`"), ("", ".a"), ("", "+1"), ("", "[0]")])
    {
        let code =
            format!("fn choose(game) {{ {} game {} }}", open.repeat(9000), close.repeat(9000));
        assert!(play(&mut sandbox, &code).choice.is_err(), "{open} {close}");
    }
    assert!(play(&mut sandbox, STEADY).choice.is_ok());
}

#[test]
fn a_value_too_deep_to_drop_ends_only_its_own_turn() {
    let code = "fn choose(game) { let deep = []; loop { deep = [[[[[[[[take(deep)]]]]]]]]; } }";
    let mut sandbox = sandbox();
    assert!(play(&mut sandbox, code).choice.is_err());
    assert!(play(&mut sandbox, STEADY).choice.is_ok());
}

#[test]
fn cycles_that_leak_are_not_charged_to_later_turns() {
    let leaky = "fn choose(game) { let ring = []; let link = || ring; ring.pad(600000, 0); ring[0] = link; UP }";
    let hungry = "fn choose(game) { let items = []; items.pad(3000000, 0); UP }";
    let mut sandbox = sandbox();
    for _ in 0..12 {
        assert_eq!(play(&mut sandbox, leaky).choice, Ok(Direction::Up));
        assert_eq!(play(&mut sandbox, hungry).choice, Ok(Direction::Up));
    }
}

#[test]
fn a_bot_sees_nothing_of_the_one_before_it() {
    let mut sandbox = sandbox();
    let first =
        "const SECRET = [1]; fn hidden() { UP } fn choose(game) { this.n = SECRET; print(1); UP }";
    for peek in ["SECRET[0]", "hidden()", "Fn(\"hidden\").call()", "this.n[0]", "__slot[0]"] {
        assert!(play(&mut sandbox, first).choice.is_ok());
        let report = play(&mut sandbox, &format!("fn choose(game) {{ {peek} }}"));
        assert!(report.choice.is_err() && report.notes.log.is_empty(), "{peek}: {report:?}");
    }
}

#[test]
fn code_over_the_limit_is_refused() {
    let longest = format!("{STEADY}{}", " ".repeat(64 * 1024 - STEADY.len()));
    assert!(play(&mut sandbox(), &longest).choice.is_ok());
    assert_eq!(
        play(&mut sandbox(), &(longest + " ")).choice.unwrap_err().problem,
        Problem::CodeTooLong
    );
}
