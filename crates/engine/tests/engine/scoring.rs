//! The helpers that judge a position, against the same things written the plain way.

use std::cmp::Reverse;

use kob_protocol::Problem;
use kob_testkit::{
    games::{any_position, seeded},
    plain,
    plain::Points,
    requests::{first_turn, request},
};
use proptest::prelude::*;
use serde_json::json;

use crate::{
    bot_api::{any_point, any_set, written},
    script::{evaluate, run},
};

/// Every area and every count. The weights are powers of two, so that sums are exact.
const JUDGE: &str = r#"
    let open = game.free_cells(1000) - game.walls.spread();
    let judge = scorer([
        #{ each: 1 },
        #{ of: "core", count: "links", each: 0.5 },
        #{ of: "reach", count: "blocks", within: open, each: -0.25 },
        #{ of: "room", count: "links", each: 0.125 },
        #{ of: "head", count: "cells", within: open, each: 4 },
    ]);"#;

/// Plays the forced turns, then tries every pair of moves, and judges each by `worth`.
const BEST_OF_WORST: &str = "
    let best_of_worst = |now, worth| {
        while now.safe_moves().len == 1 && now.opponent_moves().len == 1 {
            now = now.after(now.safe_moves()[0], now.opponent_moves()[0]);
        }
        if now.is_over {
            return now.score(judge);
        }
        let best = -1e9;
        for way in 0..4 {
            let worst = 1e9;
            for reply in 0..4 {
                worst = min(worst, worth.call(now.after(way, reply)));
            }
            best = max(best, worst);
        }
        best
    };";

fn plain_core(set: &Points, entrance: plain::Point) -> Points {
    let mut core = set.clone();
    core.remove(&entrance);
    let ways_in = |core: &Points, point| {
        let leads_in = |next: &plain::Point| {
            core.contains(next) || (*next == entrance && plain::on_board(next))
        };
        plain::around(point).into_iter().filter(leads_in).count()
    };
    while let Some(&dead_end) = core.iter().find(|&&point| ways_in(&core, point) < 2) {
        core.remove(&dead_end);
    }
    core
}

fn plain_largest_region(set: &Points) -> Points {
    let region_of = |&start: &plain::Point| {
        let mut region = Points::new();
        let mut waiting = vec![start];
        while let Some(point) = waiting.pop() {
            if set.contains(&point) && region.insert(point) {
                waiting.extend(plain::around(point));
            }
        }
        region
    };
    // `min_by_key` keeps the first of equals.
    set.iter().map(region_of).min_by_key(|region| Reverse(region.len())).unwrap_or_default()
}

/// Each snake keeps the cells of its even turns and of its odd ones, and stops when either runs short.
fn plain_reach(game: &plain::Plain, turns: usize) -> [Points; 2] {
    let mut cells = <[[Points; 2]; 2]>::default();
    let mut fronts = [0, 1].map(|snake| Points::from([game.bodies[snake][0]]));
    let mut taken = Points::new();
    for turn in 1..=turns {
        let open = &game.free(turn - 1) - &taken;
        let reached = fronts.each_ref().map(|front| {
            let next: Points = front.iter().flat_map(|&point| plain::around(point)).collect();
            &next & &open
        });
        taken.extend(reached.iter().flatten());
        for snake in 0..2 {
            let own = &mut cells[snake][turn % 2];
            own.extend(&reached[snake] - &reached[1 - snake]);
            let goes_on = !fronts[snake].is_empty() && own.len() >= turn.div_ceil(2);
            fronts[snake] = if goes_on { own.clone() } else { Points::new() };
        }
    }
    cells.map(|[even, odd]| &even | &odd)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_shape_of_a_set(set in any_set(), entrance in any_point()) {
        let has = |(row, col), (down, right)| set.contains(&(row + down, col + right));
        let count = |offsets: &[plain::Point]| set.iter().filter(|&&point| offsets.iter().all(|&by| has(point, by))).count();
        let links = count(&[(0, 1)]) + count(&[(1, 0)]);
        let blocks = count(&[(0, 1), (1, 0), (1, 1)]);
        let asked = format!("let s = {}; [s.links(), s.blocks(), list(s.core(cell{entrance:?}))]", written(&set));
        prop_assert_eq!(evaluate(&asked, &first_turn()), json!([links, blocks, plain_core(&set, entrance)]));
    }

    #[test]
    fn the_largest_region(set in any_set()) {
        let asked = format!("list(({}).largest_region())", written(&set));
        prop_assert_eq!(evaluate(&asked, &first_turn()), json!(plain_largest_region(&set)));
    }

    #[test]
    fn reach((line, game) in any_position(), turns in 0..60usize) {
        let me = line.seat as usize;
        let asked = format!("let reach = game.reach({turns}); [list(reach.mine), list(reach.theirs)]");
        let expected = plain_reach(&game, turns);
        prop_assert_eq!(evaluate(&asked, &request(line)), json!([expected[me], expected[1 - me]]));
    }

    #[test]
    fn a_score_is_the_sum_of_its_terms((line, _) in any_position()) {
        let asked = format!("{JUDGE}
            let worth = |game| {{
                let land = game.territory().mine;
                land.len + 0.5 * land.core(game.me.head).links() - 0.25 * (game.reach(18).mine & open).blocks()
                    + 0.125 * game.reach(18).mine.largest_region().links() + 4 * (cells([game.me.head]) & open).len
            }};
            let land = game.territory();
            [
                [game.score(judge), game.score(scorer([#{{ log: 2 }}]))],
                [worth.call(game) - worth.call(game.flipped()), 2 * (ln(land.mine.len + 3.0) - ln(land.theirs.len + 3.0))],
            ]");
        let both = evaluate(&asked, &request(line));
        prop_assert_eq!(&both[0], &both[1]);
    }

    #[test]
    fn an_outlook_is_the_best_of_the_worst_scores((line, _) in any_position()) {
        let asked = format!("{JUDGE}{BEST_OF_WORST}
            let best = best_of_worst.call(game, |next| next.score(judge));
            [game.outlook(judge), best]");
        let both = evaluate(&asked, &request(line));
        prop_assert_eq!(both[0].as_f64(), both[1].as_f64());
    }

    #[test]
    fn an_outlook_between_bounds_is_the_plain_one_held_within_them(
        (line, _) in any_position(),
        below in -8..40,
        width in 0..60,
    ) {
        let asked = format!("{JUDGE}{BEST_OF_WORST}
            let two_turns = best_of_worst.call(game, |next| next.outlook(judge));
            let low = two_turns - {below};
            let high = low + {width};
            // The later calls start from what the earlier ones told the order.
            let order = move_order();
            [
                [game.outlook(judge, order, 1, low, high), game.outlook(judge, order, 2, low, high),
                    game.outlook(judge, order, 2, -1000000, 1000000)],
                [min(max(game.outlook(judge), low), high), min(max(two_turns, low), high), two_turns],
            ]");
        let both = evaluate(&asked, &request(line));
        prop_assert_eq!(&both[0], &both[1]);
    }
}

#[test]
fn a_bad_term_is_named() {
    let problem = |terms: &str| {
        let code = format!("fn choose(game) {{ scorer({terms}); UP }}");
        run(&code, &first_turn()).choice.unwrap_err().problem
    };
    let not_one_of = |found: &str, choices: &str| Problem::NotOneOf {
        found: found.into(),
        choices: choices.into(),
    };
    let wrong_type = |wanted: &str, found: &str| Problem::WrongType {
        wanted: wanted.into(),
        found: found.into(),
    };
    assert_eq!(problem("[#{ weight: 1 }]"), not_one_of("weight", "of, within, count, each, log"));
    assert_eq!(
        problem(r#"[#{ of: "tail" }]"#),
        not_one_of("tail", "territory, core, reach, room, head")
    );
    assert_eq!(problem(r#"[#{ count: "cell" }]"#), not_one_of("cell", "cells, links, blocks"));
    assert_eq!(problem("[#{ within: game.me.head }]"), wrong_type("cells", "cell"));
    assert_eq!(problem(r#"[#{ each: "1" }]"#), wrong_type("f64", "string"));
    assert_eq!(problem("[1]"), wrong_type("map", "i64"));
    assert_eq!(
        problem("{ let all = []; all.pad(65, #{}); all }"),
        Problem::TooManyTerms { limit: 64 }
    );
}

#[test]
fn an_outlook_tells_the_order_its_best_move() {
    let asked = r#"
        let order = move_order();
        let judge = scorer([#{ of: "head", within: cells([cell(11, 2)]), each: 1 }]);
        let before = order.sorted_moves(game);
        [before, game.outlook(judge, order, 1, -9, 9), order.sorted_moves(game)]"#;
    assert_eq!(evaluate(asked, &first_turn()), json!([[0, 1], 1.0, [1, 0]]));
}

#[test]
fn an_outlook_refuses_what_it_cannot_use() {
    let choice = |arguments: &str| {
        let call = format!("game.outlook(scorer([]), move_order(), {arguments})");
        let code = format!("fn choose(game) {{ {call}; UP }}");
        run(&code, &first_turn()).choice.map_err(|failure| failure.problem)
    };
    for turns in ["0", "3", "-1", "257"] {
        let problem = Problem::NotOneOf { found: turns.into(), choices: "1, 2".into() };
        assert_eq!(choice(&format!("{turns}, -1, 1")), Err(problem));
    }
    let not_a_number = Problem::WrongType { wanted: "f64".into(), found: "string".into() };
    assert_eq!(choice(r#"2, "low", 1"#), Err(not_a_number));
    for arguments in ["2.0, -1, 1", "2"] {
        let Err(Problem::WrongArguments { usage, .. }) = choice(arguments) else { panic!() };
        assert_eq!(usage.unwrap(), "game.outlook(scorer, order, turns, low, high)");
    }
    assert!(choice("2, 1, -1").is_ok());
    assert!(choice("2, 0.0 / 0.0, 1").is_ok());
}

#[test]
fn a_move_order_knows_each_snake_and_turn_apart() {
    let asked = "
        let order = move_order();
        let copy = order;
        copy.prefer(game.flipped(), LEFT);
        copy.prefer(game, DOWN);
        let later = game.after(UP, DOWN);
        [order.sorted_moves(game), order.sorted_replies(game), order.sorted_replies(later)]";
    // DOWN is not safe for blue, so it is left out.
    assert_eq!(evaluate(asked, &first_turn()), json!([[0, 1], [3, 2], [2, 3]]));
}
