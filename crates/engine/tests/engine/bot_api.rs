//! The bot API, called from Rhai and compared with the plain rules.

use kob_rules::{PositionLine, Seat, Seed};
use kob_testkit::{
    games::{any_position, on_empty_map, seeded},
    plain,
    plain::{Point, Points},
    requests::{first_turn, request},
};
use proptest::prelude::*;
use serde_json::json;

use crate::script::{evaluate, run};

/// Up to one step off the board.
pub fn any_point() -> impl Strategy<Value = Point> {
    (-1..14i64, -1..15i64)
}

pub fn any_set() -> impl Strategy<Value = Points> {
    proptest::collection::btree_set((0..13i64, 0..14i64), 0..140)
}

pub fn written(set: &Points) -> String {
    let cells: Vec<_> = set.iter().map(|point| format!("cell{point:?}")).collect();
    format!("cells([{}])", cells.join(", "))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn snakes_and_moves((line, game) in any_position()) {
        let me = line.seat as usize;
        let turn = request(line.clone());
        prop_assert_eq!(
            evaluate("[game.turn, game.grows, game.safe_moves(), game.opponent_moves()]", &turn),
            json!([game.turn, plain::grows(game.turn), game.safe_moves(me), game.safe_moves(1 - me)])
        );
        for (name, snake) in [("me", me), ("opponent", 1 - me), ("flipped().me", 1 - me)] {
            let body = &game.bodies[snake];
            let history: Vec<_> = line.steps.iter().map(|moves| moves[Seat::BOTH[snake]]).collect();
            let asked = "[list([s.head, s.tail]), list(s.body), s.length, s.history, list(s.cells)]";
            prop_assert_eq!(
                evaluate(&format!("let s = game.{name}; {asked}"), &turn),
                json!([[body[0], body.back()], body, body.len(), history, body.iter().copied().collect::<Points>()])
            );
        }
    }

    #[test]
    fn cells_and_floods((line, game) in any_position(), somewhere in any_point(), to in any_point()) {
        let turn = request(line);
        for from in [somewhere, game.bodies[0][0], game.bodies[1][0]] {
            let asked = "[game.is_wall(a), game.is_free(a), game.area(a), game.distance(a, b), game.distance(b, a)]";
            let both_on_board = plain::on_board(&from) && plain::on_board(&to);
            let distance = if both_on_board { game.distance(from, to) } else { -1 };
            prop_assert_eq!(
                evaluate(&format!("let a = cell{from:?}; let b = cell{to:?}; {asked}"), &turn),
                json!([game.is_wall(from), game.free(0).contains(&from), game.area(from), distance, distance])
            );
        }
    }

    #[test]
    fn territory_and_free_cells((line, game) in any_position(), ahead in 0..60usize) {
        let mine = game.territory(line.seat as usize);
        let theirs = game.territory(line.seat.other() as usize);
        let lead = mine.len() as i64 - theirs.len() as i64;
        let turn = request(line);
        let share = lead as f64 / (mine.len() + theirs.len()).max(1) as f64;
        prop_assert_eq!(
            evaluate("let t = game.territory(); [list(t.mine), list(t.theirs), game.lead(), game.sample(0, 1)]", &turn),
            json!([mine, theirs, lead, share])
        );
        let walls: Points = plain::board().filter(|&point| game.is_wall(point)).collect();
        prop_assert_eq!(
            evaluate(&format!("[list(game.free_cells()), list(game.free_cells({ahead})), list(game.walls)]"), &turn),
            json!([game.free(0), game.free(ahead), walls])
        );
    }

    #[test]
    fn after_plays_a_turn_and_leaves_the_game_as_it_was((line, game) in any_position(), ways in [0..4usize, 0..4usize]) {
        let me = line.seat as usize;
        let mut next = game.clone();
        next.play(ways);
        let is_over = next.dead != [false; 2];
        let result = is_over.then(|| i64::from(next.dead[1 - me]) - i64::from(next.dead[me]));
        let asked = "[next.is_over, next.result, list(next.me.body), list(next.opponent.body), game.turn, next.key == game.key]";
        prop_assert_eq!(
            evaluate(&format!("let next = game.after({}, {}); {asked}", ways[me], ways[1 - me]), &request(line)),
            json!([is_over, result, next.bodies[me], next.bodies[1 - me], game.turn, false])
        );
    }

    #[test]
    fn sample_is_the_mean_over_safe_moves((line, game) in any_position()) {
        let me = line.seat as usize;
        let ways = |snake| Some(game.safe_moves(snake)).filter(|ways| !ways.is_empty()).unwrap_or(vec![0]);
        let scores: Vec<_> = ways(0).into_iter().flat_map(|a| ways(1).into_iter().map(move |b| [a, b])).map(|ways| {
            let mut next = game.clone();
            next.play(ways);
            if next.dead != [false; 2] {
                return f64::from(next.dead[1 - me]) - f64::from(next.dead[me]);
            }
            let [mine, theirs] = [me, 1 - me].map(|snake| next.territory(snake).len() as f64);
            (mine - theirs) / (mine + theirs).max(1.0)
        }).collect();
        let sampled = evaluate("game.sample(1, 10000)", &request(line)).as_f64().unwrap();
        prop_assert!((sampled - scores.iter().sum::<f64>() / scores.len() as f64).abs() < 0.04);
    }

    #[test]
    fn cell_sets(a in any_set(), b in any_set(), point in any_point(), way in 0..4usize) {
        let given = format!("let a = {}; let b = {}; let c = cell{point:?};", written(&a), written(&b));
        let ask = |asked: &str| evaluate(&format!("{given} {asked}"), &first_turn());
        prop_assert_eq!(ask("[list(a | b), list(a & b), list(a - b)]"), json!([&a | &b, &a & &b, &a - &b]));
        prop_assert_eq!(
            ask("[a == b, a == (a | a), c in a, a.len(), a.is_empty()]"),
            json!([a == b, true, a.contains(&point), a.len(), a.is_empty()])
        );
        let shifted: Points = a.iter().map(|&p| plain::step(p, way)).filter(plain::on_board).collect();
        let beside: Points = a.iter().flat_map(|&p| plain::around(p)).filter(plain::on_board).collect();
        let region = plain::connected(&a, plain::around(point).into_iter().chain([point]));
        prop_assert_eq!(
            ask(&format!("[list(a.shift({way})), list(a.spread()), list(a.region(c))]")),
            json!([shifted, &a | &beside, region])
        );
    }
}

#[test]
fn a_key_depends_on_the_bodies_and_not_on_how_they_came_there() {
    let key = |a| {
        let line = PositionLine::new(&on_empty_map(a, "222222222333"), Seat::A);
        evaluate("game.key", &request(line))
    };
    assert_eq!(key("010000000111"), key("100000000111"));
    assert_ne!(key("001000000111"), key("100000000111"));
    assert_eq!(evaluate("game.key", &first_turn()), json!(-2957170162451697001i64));
}

#[test]
fn random_numbers_depend_on_seed_seat_and_turn_alone() {
    let rolls = |seed, seat, a, b| {
        let line = PositionLine::new(&on_empty_map(a, b), seat);
        let turn = kob_rules::TurnRequest { seed: Seed::from_bits(seed), ..request(line) };
        evaluate("[random(1000), random(1000), random(1000)]", &turn)
    };
    let usual = rolls(1, Seat::A, "0", "2");
    assert_eq!(usual, json!([365, 893, 912]));
    assert_eq!(usual, rolls(1, Seat::A, "1", "3"));
    for other in
        [rolls(2, Seat::A, "0", "2"), rolls(1, Seat::B, "0", "2"), rolls(1, Seat::A, "", "")]
    {
        assert_ne!(usual, other);
    }
}

#[test]
fn copies_of_a_table_share_it() {
    let asked = "let a = table(); let b = a; b[-5] = [1, 2]; b[7] = 1; b[7] += 1;
                 [a[-5], a[7], a[8], 7 in a, 8 in a, a.len()]";
    assert_eq!(evaluate(asked, &first_turn()), json!([[1, 2], 2, null, true, false, 2]));
}

#[test]
fn this_comes_back_next_turn_as_it_was() {
    let code = r#"
        fn choose(game) {
            let kept = #{ n: 1 << 60, x: 0.1 + 0.2, whole: 2.0, far: 1.0 / 0.0, ch: '蛇', none: (), "$cell": [1, 2],
                          at: cell(-1, 3), set: game.walls, nested: [#{ a: "b" }] };
            if "kept" in this { print(`${this.kept}` == `${kept}` && this.kept.x - kept.x == 0.0); print(type_of(this.kept.whole)); }
            this.keep(kept);
            UP
        }
        fn keep(value) { this.kept = value; }"#;
    let mut turn = first_turn();
    turn.memory = run(code, &turn).memory;
    assert_eq!(run(code, &turn).notes.log, "true\nf64\n");
}

#[test]
fn logs_and_marks_are_bounded() {
    let code = "fn choose(game) { for n in 0..5000 { print(`蛇 ${n}`); mark(cell(1, 2), n); } UP }";
    let report = run(code, &first_turn());
    assert!(report.choice.is_ok() && report.notes.cut_short);
    assert!(report.notes.log.starts_with("蛇 0\n蛇 1\n") && report.notes.log.len() <= 16 * 1024);
    assert_eq!((report.notes.marks.len(), &*report.notes.marks[3].label), (512, "3"));
}
