//! The profiler counts exactly what the real turn does.

use kob_engine::{BotEngine, Profiler, house_code, reference};
use kob_protocol::{House, OpsProfile};
use kob_rules::{Budget, TurnRequest};
use kob_testkit::requests::first_turn;

use crate::script::{bot_with, run};

#[track_caller]
fn exact_profile(code: &str, request: &TurnRequest) -> OpsProfile {
    let profile = Profiler::new(BotEngine::default())
        .profile(code, request)
        .unwrap_or_else(|| panic!("{code}"));
    assert_eq!(profile.total, run(code, request).ops, "{code}");
    assert_eq!(profile.functions.iter().map(|function| function.ops).sum::<u64>(), profile.total);
    assert_eq!(profile.lines.iter().map(|line| line.ops).sum::<u64>(), profile.total);
    profile
}

#[test]
fn the_house_bots_add_up_whether_or_not_their_budget_runs_out() {
    for house in House::ALL {
        for ops in [1, 57, 1000, 60_000] {
            exact_profile(
                house_code(house),
                &TurnRequest { budget: Budget::fixed(ops), ..first_turn() },
            );
        }
    }
}

#[test]
fn every_kind_of_statement_adds_up() {
    let statements = [
        "if ok { n += 1 } else if n == 0 { } else { n -= 1; } n += 1;",
        "let x = if ok { 1 } else { 2 } + 3; { let y = x; } ;;",
        "for i in 0..3 { } for (w, i) in moves { if i == 0 { continue; } break; }",
        "while n < 9 { n += 1 } do { n -= 1; } until n < 3; do { } while false; let z = loop { break 4; };",
        "switch n { 0 | 1 => { n += 1; } 2 if ok => n, 3..9 => switch ok { true => 1, _ => { 2 } }, _ => #{ a: 1 } } n += 1;",
        "try { throw 1; } catch (e) { n = e; } try { } catch { }",
        "moves.map(|w| w + n).filter(|w| { let k = w; k > n }).sort(|a, b| { return a - b; });",
        "print(`a ${n} { ; ${ let q = 2; if ok { q } else { `${n}` } } }`); let s = \"{ ; }\"; let c = '{'; /* { */",
        "m.room += ops_left() % 7; for i in 0..m.room { n += 1; }",
        "if n >= 0 { return moves[9]; }",
    ];
    let examples =
        reference::describe("en").into_iter().map(|entry| format!("{{ {} }};", entry.example));
    for statement in statements.map(str::to_owned).into_iter().chain(examples) {
        exact_profile(&bot_with(&statement), &first_turn());
    }
    exact_profile(
        "const T = [1]; private fn none() {} fn int.twice() { this * T[0] } fn choose(game) { none(); 2.twice(); UP }",
        &first_turn(),
    );
}

#[test]
fn a_line_has_the_operations_that_leaving_it_out_would_save_but_not_those_of_what_it_calls() {
    let lines = [
        "const T = [1, 2];",
        "fn helper(n) {",
        "    let unused = n * T[1];",
        "    n",
        "}",
        "fn choose(game) {",
        "    for i in 0..10 {",
        "        game.area(game.me.head);",
        "        let sum = helper(i) + helper(i) * 2;",
        "    }",
        "    UP",
        "}",
    ];
    let profile = exact_profile(&lines.join("\r\n"), &first_turn());
    let ops_of =
        |line| profile.lines.iter().find(|each| each.line == line).map_or(0, |each| each.ops);
    let saved_without = |line: usize| {
        let mut rest = lines;
        rest[line - 1] = "";
        profile.total - run(&rest.join("\n"), &first_turn()).ops
    };
    let helper = profile.functions.iter().find(|function| function.name == "helper").unwrap();
    assert_eq!((helper.calls, helper.ops), (20, ops_of(2) + ops_of(3) + ops_of(4)));
    assert_eq!(ops_of(8), saved_without(8));
    assert_eq!(ops_of(9), saved_without(9) - helper.ops);
    assert_eq!(ops_of(3) + ops_of(2), saved_without(3), "line 2 has the sharing of T");
}
