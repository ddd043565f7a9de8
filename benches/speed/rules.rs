//! The rules against other Rust code.

use std::{hint::black_box, time::Duration};

use battlesnake_game_types::{
    compact_representation::StandardCellBoard4Snakes11x11 as Board, types::*,
    wire_representation::Game,
};
use kob_rules::{Dice, Position, PositionLine, Seed};
use kob_testkit::games::plain_position;
use rand::{SeedableRng, rngs::SmallRng};
use serde_json::json;

use crate::race::{Workload, race};

pub fn playouts(lines: &[PositionLine]) {
    let starts: Vec<_> = lines.iter().map(|line| Position::start(&line.map)).collect();
    let mut dice = Dice::for_map(Seed::default());
    let mut play_ours = |start: &Position| {
        let mut game = start.clone();
        game.play_randomly(u32::MAX, &mut dice);
        usize::from(black_box(game).turns_played())
    };

    let start = battlesnake_start();
    let mut rng = SmallRng::seed_from_u64(0);
    let mut play_theirs = || {
        let mut board = start;
        let mut turns = 0;
        while !board.is_over() {
            let moves = board.random_reasonable_move_for_each_snake(&mut rng);
            let moves = moves.map(|(snake, way)| (snake, [way]));
            let next = board.simulate_with_moves(&Unobserved, moves).next().unwrap().1;
            board = next;
            turns += 1;
        }
        black_box(board);
        turns
    };
    race(
        Workload::new("a turn of ours", || starts.iter().map(&mut play_ours).sum()),
        Workload::new("a turn of battlesnake-game-types", || (0..20).map(|_| play_theirs()).sum()),
    );
}

/// battlesnake-game-types reports the time of each simulation to one of these.
#[derive(Debug)]
struct Unobserved;

impl SimulatorInstruments for Unobserved {
    fn observe_simulation(&self, _: Duration) {}
}

fn battlesnake_start() -> Board {
    let snake = |id: &str, at: i32| {
        let head = json!({ "x": at, "y": at });
        json!({ "id": id, "name": id, "health": 100, "head": head, "body": [head, head, head] })
    };
    let game: Game = serde_json::from_value(json!({
        "game": { "id": "", "ruleset": { "name": "standard", "version": "1" }, "timeout": 500 },
        "turn": 0,
        "you": snake("a", 1),
        "board": {
            "height": 11, "width": 11, "food": [], "hazards": [],
            "snakes": [snake("a", 1), snake("b", 9)],
        },
    }))
    .unwrap();
    Board::convert_from_game(game.clone(), &build_snake_id_map(&game)).unwrap()
}

pub fn territory(lines: &[PositionLine]) {
    let ours: Vec<_> = lines.iter().map(PositionLine::position).collect();
    let plain: Vec<_> = lines.iter().map(plain_position).collect();
    race(
        Workload::new("bitboards", || {
            for game in &ours {
                black_box(black_box(game).territory());
            }
            ours.len()
        }),
        Workload::new("array and queue", || {
            for game in &plain {
                black_box(black_box(game).owners());
            }
            plain.len()
        }),
    );
}
