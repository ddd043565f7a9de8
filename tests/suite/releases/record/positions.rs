//! Picks the positions that every bot is asked about, from two games of the strongest house bots.

use serde::Deserialize;

use crate::{
    releases::{binary::Binary, bots::POSITIONS, release::Release},
    support::command::Folder,
};

#[derive(Deserialize)]
struct Record {
    map: String,
    a_sx: u8,
    a_sy: u8,
    a_steps: String,
    b_sx: u8,
    b_sy: u8,
    b_steps: String,
}

enum Seat {
    A,
    B,
}

pub fn record(binary: &Binary, release: &Release) {
    let mut lines = String::new();
    for (seed, seat) in [(4, Seat::A), (2, Seat::B)] {
        let game = play_a_game(binary, seed);
        let turns = game.a_steps.len();
        assert!(turns >= 40, "the game of seed {seed} is too short to have a late stage");
        // They are in order, so `this` carries from each to the next. The last is the crash.
        for played in [0, 1, 2, turns / 2, turns / 2 + 1, turns - 14, turns - 13, turns - 1] {
            lines += &position_line(&game, &seat, played);
        }
    }
    release.write(POSITIONS, lines);
}

fn play_a_game(binary: &Binary, seed: u64) -> Record {
    let folder = Folder::with(&[]);
    let options = format!("--games 1 --seed {seed} --records game.json");
    binary.run(&folder, &format!("match house:king house:strategist {options}"));
    serde_json::from_str(&folder.read("game.json")).unwrap()
}

fn position_line(game: &Record, seat: &Seat, turns_played: usize) -> String {
    let a = format!("{}#{}#({})", game.a_sx, game.a_sy, &game.a_steps[..turns_played]);
    let b = format!("{}#{}#({})", game.b_sx, game.b_sy, &game.b_steps[..turns_played]);
    match seat {
        Seat::A => format!("{}#{a}#{b}\n", game.map),
        Seat::B => format!("{}#{b}#{a}\n", game.map),
    }
}
