//! The ratios of docs/performance.md. `cargo bench --features battlesnake --bench speed -- WORD`
//! runs those named WORD.
#![allow(clippy::unwrap_used, reason = "a panic is how a benchmark fails")]

mod modules;
mod older_release;
mod processes;
mod race;
mod rules;
mod scripts;

use std::env;

use kob_engine::{BotEngine, house_code};
use kob_protocol::House;
use kob_rules::{Map, Match, PerSeat, PositionLine, Record, Seat, Seed, TurnRequest, WallCount};

const KOB: &str = env!("CARGO_BIN_EXE_kob");

type Benchmark = fn(&[PositionLine]);

fn main() {
    let wanted = env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let benchmarks: [(&str, Benchmark); 10] = [
        ("playouts", rules::playouts),
        ("territory", rules::territory),
        ("area", scripts::area),
        ("isolation", processes::isolation),
        ("jobs", processes::jobs),
        ("engine", older_release::engine),
        ("module-flood", modules::flood),
        ("module-idle", modules::idle),
        ("module-budget", modules::full_budget),
        ("idioms", scripts::idioms),
    ];
    let positions = positions();
    for (name, benchmark) in benchmarks.iter().filter(|(name, _)| name.contains(&wanted)) {
        println!("{name}");
        benchmark(&positions);
    }
}

fn request(line: &PositionLine) -> TurnRequest {
    kob_testkit::requests::request(line.clone())
}

/// Every turn of four games that `dfs` plays against itself.
fn positions() -> Vec<PositionLine> {
    let engine = BotEngine::default();
    let bot = engine.compile(house_code(House::Dfs)).unwrap();
    let mut lines = Vec::new();
    for seed in 0..4 {
        // The seed makes only the map. The bot's random numbers come from the default one.
        let map = Map::generate(Seed::from_bits(seed), WallCount::STANDARD);
        let mut game = Match::resume(Record::new(map), PerSeat::default());
        while let Some(request) = game.next_request() {
            let answer = engine.run(&bot, &request).answer();
            assert!(answer.choice.is_ok());
            game.report_and_play(request.line.seat, answer);
            if request.line.seat == Seat::A {
                lines.push(request.line);
            }
        }
    }
    lines
}
