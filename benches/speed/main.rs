//! The ratios of docs/performance.md. `cargo bench --bench speed -- WORD` runs those named WORD.
#![allow(clippy::unwrap_used)]

mod engine;
#[allow(dead_code)]
mod processes;
mod race;
mod scripts;

use std::env;

use kob_engine::{BotEngine, house_code};
use kob_protocol::House;
use kob_rules::{
    Budget, Map, Memory, PerSeat, PositionLine, Record, Seat, Seed, TurnRequest, WallCount,
};

const KOB: &str = env!("CARGO_BIN_EXE_kob");

type Benchmark = fn(&[PositionLine]);

fn main() {
    let wanted = env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let benchmarks: [(&str, Benchmark); 6] = [
        ("playouts", engine::playouts),
        ("territory", engine::territory),
        ("area", scripts::area),
        ("isolation", processes::isolation),
        ("jobs", processes::jobs),
        ("idioms", scripts::idioms),
    ];
    let positions = positions();
    for (name, benchmark) in benchmarks.iter().filter(|(name, _)| name.contains(&wanted)) {
        println!("{name}");
        benchmark(&positions);
    }
}

fn request(line: &PositionLine) -> TurnRequest {
    let (seed, budget, memory) = (Seed::default(), Budget::STANDARD, Memory::default());
    TurnRequest { line: line.clone(), seed, budget, memory }
}

/// Every turn of four games that `dfs` plays against itself.
fn positions() -> Vec<PositionLine> {
    let engine = BotEngine::default();
    let bot = engine.compile(house_code(House::Dfs)).unwrap();
    let mut lines = Vec::new();
    for seed in 0..4 {
        let mut record = Record::new(Map::generate(Seed::from_bits(seed), WallCount::STANDARD));
        while record.last_position().loser().is_none() {
            lines.push(PositionLine::new(&record, Seat::A));
            let turn = |seat| engine.run(&bot, &request(&PositionLine::new(&record, seat)));
            let moves = PerSeat::from_fn(|seat| turn(seat).choice.unwrap());
            record.steps.push(moves);
        }
    }
    lines
}
