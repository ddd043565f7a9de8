//! What operations cost, and what happens when they run out.

use kob_engine::house_code;
use kob_protocol::{House, Problem};
use kob_rules::{Budget, Direction, PositionLine, Seat, TurnRequest};
use kob_testkit::{
    games::on_empty_map,
    requests::{first_turn, request},
};
use serde_json::Value;

use crate::script::{evaluate, run};

fn mid_game() -> TurnRequest {
    request(PositionLine::new(&on_empty_map("000011110011", "222233332233"), Seat::A))
}

/// Bots are tuned to these. A charge may fall, but once released it must never rise.
const CHARGES: &[(&str, i64)] = &[
    ("()", 7),
    ("game.me.body", 23),
    ("game.me.history", 15),
    ("game.safe_moves()", 9),
    ("game.is_free(c)", 11),
    ("game.area(c)", 13),
    ("game.distance(c, game.opponent.head)", 18),
    ("random(4)", 9),
    ("game.after(UP, DOWN)", 13),
    ("game.key", 10),
    ("game.territory()", 15),
    ("game.lead()", 12),
    ("game.sample(3, 10)", 48),
    ("seen[1] = items", 12),
    ("seen[1]", 10),
    ("cells(game.me.body)", 27),
    ("game.me.cells", 12),
    ("game.free_cells(32)", 13),
    ("set.spread() & set.shift(UP)", 16),
    ("set.region(c)", 13),
    ("set.largest_region()", 12),
    ("set.core(c)", 12),
    ("game.reach(18)", 18),
    ("game.score(judge)", 20),
    ("game.outlook(judge)", 36),
    ("game.outlook(judge, order, 2, -9, 9)", 98),
    ("order.prefer(game, UP)", 14),
    ("items.sort()", 11),
    ("items.pad(100, 0)", 24),
    ("print(set)", 126),
];

#[test]
fn no_charge_has_risen() {
    let charge = |call: &str| {
        let asked = format!(
            "let c = game.me.head; let set = game.free_cells(); let seen = table(); let items = [5, 3, 8, 1];
             let judge = scorer([#{{ of: `core`, each: 1 }}, #{{ of: `room`, log: 1 }}]); let order = move_order();
             let before = ops_left(); {call}; before - ops_left()"
        );
        evaluate(&asked, &mid_game())
    };
    let now: Vec<_> = CHARGES.iter().map(|&(call, _)| (call, charge(call))).collect();
    let released: Vec<_> = CHARGES.iter().map(|&(call, ops)| (call, Value::from(ops))).collect();
    assert_eq!(now, released);
}

#[test]
fn naming_a_constant_in_a_comment_or_a_string_costs_nothing() {
    let ops = |name: &str| {
        let code = format!(
            "const TABLE = [1, 2, 3];
             fn choose(game) {{
                 // {name}
                 print(\"{name}\" + `{name}`); /* {name} */
                 UP
             }}"
        );
        let report = run(&code, &first_turn());
        assert_eq!(report.choice, Ok(Direction::Up));
        report.ops
    };
    assert_eq!(ops("TABLE"), ops("OTHER"));
}

#[test]
fn running_out_plays_the_last_answer_and_without_one_forfeits() {
    let answered = run("fn choose(game) { answer(UP); answer(RIGHT); loop {} }", &first_turn());
    assert_eq!((answered.choice, answered.ops), (Ok(Direction::Right), 1_000_000));
    let silent = run("fn choose(game) { loop {} }", &first_turn());
    assert_eq!(silent.choice.unwrap_err().problem, Problem::OutOfBudget { budget: 1_000_000 });
}

#[test]
fn an_answer_does_not_excuse_an_error() {
    let report = run("fn choose(game) { answer(UP); 1 / (game.turn - 1) }", &first_turn());
    assert_eq!(report.choice.unwrap_err().problem, Problem::DivisionByZero);
}

#[test]
fn this_is_kept_when_the_budget_runs_out() {
    let report = run("fn choose(game) { this.n = 1; answer(UP); loop {} }", &first_turn());
    assert_eq!(report.memory.0.as_deref(), Some(r#"{"n":1}"#));
}

#[test]
fn a_raised_budget_is_seen_and_can_be_spent() {
    let budget: Budget = "3000000".parse().unwrap();
    let code = "fn choose(game) { while ops_left() > 100 {} UP }";
    let report = run(code, &TurnRequest { budget, ..first_turn() });
    assert!(report.choice.is_ok() && report.ops > 2_999_800, "{report:?}");
}

#[test]
fn a_turn_is_the_same_whatever_ran_before_it() {
    for house in House::ALL {
        let first = run(house_code(house), &mid_game());
        run(
            "const WIN = [1]; fn choose(game) { answer(LEFT); random(9); print(1); loop {} }",
            &first_turn(),
        );
        assert!(first.choice.is_ok());
        assert_eq!(run(house_code(house), &mid_game()), first);
    }
}

#[test]
fn the_emperor_stays_within_the_call_limit_on_a_long_forced_line() {
    // Each snake has a ring of 38 cells to itself, and goes round it until turn 91.
    #[rustfmt::skip]
    let top = [
        "11111111111111",
        "10001000100001",
        "10101010101101",
        "10100010001101",
        "10111111111101",
        "10000000000001",
    ].concat();
    let bottom: String = top.chars().rev().collect();
    let line = format!("{top}{}{bottom}#11#1#()#1#12#()", "1".repeat(14));
    let report = run(house_code(House::Emperor), &request(line.parse().unwrap()));
    let has_played_every_round = report.ops < Budget::STANDARD.ops();
    assert!(report.choice.is_ok() && has_played_every_round, "{report:?}");
}
