//! What things cost when they are written in Rhai.

use std::time::{Duration, Instant};

use kob_engine::{BotEngine, house_code};
use kob_protocol::House;
use kob_rules::{Budget, PositionLine, TurnRequest};
use kob_sandbox::{Code, Launcher, Sandbox};

use crate::{
    KOB,
    race::{Workload, race},
    request,
};

const FLOOD: &str = "
    fn flood(game, from) {
        let seen = [];
        seen.pad(game.rows * game.cols, false);
        let queue = [from];
        let done = 0;
        while done < queue.len() {
            let here = queue[done];
            done += 1;
            for way in 0..4 {
                let next = here.step(way);
                let index = next.row * 14 + next.col;
                if !seen[index] && game.is_free(next) {
                    seen[index] = true;
                    queue.push(next);
                }
            }
        }
        done - 1
    }";

/// The time of a call includes its share of the loop around it.
pub fn area(lines: &[PositionLine]) {
    let engine = BotEngine::default();
    let turns: Vec<_> = lines.iter().step_by(16).map(request).collect();
    let repeated = |call: &str, times: usize| {
        let code = format!(
            "{FLOOD} fn choose(game) {{
                let head = game.me.head;
                for again in 0..{times} {{ {call}; }}
                this.area = {call};
                UP
            }}"
        );
        let program = engine.compile(&code).unwrap();
        let engine = &engine;
        let turns = &turns;
        move || -> Vec<_> {
            turns.iter().map(|turn| engine.run(&program, turn).memory.0.unwrap()).collect()
        }
    };
    let native = repeated("game.area(head)", 4999);
    let written = repeated("flood(game, head)", 9);
    assert_eq!(native(), written());
    race(
        Workload::new("game.area", || native().len() * 5000),
        Workload::new("the flood in Rhai", || written().len() * 10),
    );
}

/// A whole budget of each, in a child process as on the server.
pub fn idioms(lines: &[PositionLine]) {
    let bots = [
        ("a grid passed to functions", include_str!("../idioms/grid.rhai")),
        ("a constant lookup table", include_str!("../idioms/lookup.rhai")),
        ("a transposition table", include_str!("../idioms/transposition.rhai")),
        ("Monte Carlo search", include_str!("../idioms/monte_carlo.rhai")),
        ("house:strategist", house_code(House::Strategist)),
        ("house:king", house_code(House::King)),
        ("house:emperor", house_code(House::Emperor)),
    ];
    let mut sandbox = Sandbox::new(Launcher::of(KOB.into()));
    let backstop = Duration::from_millis(Budget::STANDARD.backstop_ms());
    for (name, code) in bots {
        let time_of_a_full_turn = |turn: TurnRequest| {
            let start = Instant::now();
            let report = sandbox.play(&Code::new(code), &turn).unwrap();
            assert!(report.choice.is_ok(), "{name}: {:?}", report.choice);
            (report.ops > turn.budget.ops() * 9 / 10).then(|| start.elapsed())
        };
        let turns = lines.iter().step_by(8).map(request);
        let mut times: Vec<_> = turns.filter_map(time_of_a_full_turn).collect();
        times.sort();
        let median = times[times.len() / 2];
        let worst = times[times.len() - 1];
        let share = 100.0 * worst.div_duration_f64(backstop);
        println!(
            "  {name:<30} median {median:>6.0?}, worst {worst:>6.0?}: {share:.0}% of the backstop"
        );
    }
}
