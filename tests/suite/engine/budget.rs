use king_of_bots::{
    bots::house_code,
    protocol::{Budget, House, Problem, TurnRequest},
    rules::{Direction, PositionLine, Seat},
};
use serde_json::Value;

use crate::support::{
    games::on_empty_map,
    script::{evaluate, first_turn, request, run},
};

fn mid_game() -> TurnRequest {
    request(PositionLine::new(&on_empty_map("000011110011", "222233332233"), Seat::A))
}

/// Bots are tuned to these. A charge may fall, but once released it must never rise.
const CHARGES: &[(&str, i64)] = &[
    ("()", 0),
    ("game.me.body", 0),
    ("game.me.history", 0),
    ("game.safe_moves()", 0),
    ("game.is_free(c)", 0),
    ("game.area(c)", 0),
    ("game.distance(c, game.opponent.head)", 0),
    ("random(4)", 0),
    ("game.after(UP, DOWN)", 0),
    ("game.key", 0),
    ("game.territory()", 0),
    ("game.lead()", 0),
    ("game.sample(3, 10)", 0),
    ("seen[1] = items", 0),
    ("seen[1]", 0),
    ("cells(game.me.body)", 0),
    ("game.me.cells", 0),
    ("game.free_cells(32)", 0),
    ("set.spread() & set.shift(UP)", 0),
    ("set.region(c)", 0),
    ("items.sort()", 0),
    ("items.pad(100, 0)", 0),
    ("print(set)", 0),
];

#[test]
fn no_charge_has_risen() {
    let charge = |call: &str| {
        let asked = format!(
            "let c = game.me.head; let set = game.free_cells(); let seen = table(); let items = [5, 3, 8, 1];
             let before = ops_left(); {call}; before - ops_left()"
        );
        evaluate(&asked, &mid_game())
    };
    let now: Vec<_> = CHARGES.iter().map(|&(call, _)| (call, charge(call))).collect();
    let released: Vec<_> = CHARGES.iter().map(|&(call, ops)| (call, Value::from(ops))).collect();
    assert_eq!(now, released);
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
