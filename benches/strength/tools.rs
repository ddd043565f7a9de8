//! How well the blunder solver and the tuner do their jobs.

use std::{fs, time::Instant};

use kob_engine::house_code;
use kob_protocol::House;
use kob_rules::{Loser, Record, Seed, blunders, seed_and_seat};

use crate::kob;

pub fn review() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.jsonl");
    let file = file.to_str().unwrap();
    for (loser, winner) in [("house:strategist", "house:king"), ("house:flood", "house:dfs")] {
        kob(&["match", loser, winner, "--seed", "1", "--games", "30", "--records", file]);
        let text = fs::read_to_string(file).unwrap();
        let games = text.lines().zip(0..).map(|(line, number)| {
            let (_, seat) = seed_and_seat(Seed::default(), number);
            (line.parse::<Record>().unwrap(), seat)
        });
        let losses: Vec<_> = games
            .filter(|(record, seat)| record.last_position().loser() == Some(Loser::only(*seat)))
            .collect();

        let start = Instant::now();
        let has_a_blunder = |(record, seat): &&(Record, _)| {
            blunders(record).iter().any(|blunder| blunder.seat == *seat)
        };
        let found = losses.iter().filter(has_a_blunder).count();
        let time = start.elapsed() / losses.len() as u32;
        println!(
            "{loser} blunders in {found} of its {} losses to {winner}; {time:.2?} a game",
            losses.len()
        );
    }
}

/// Spoils two of the emperor's constants. The small budget keeps it to minutes.
pub fn tune() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("spoiled.rhai");
    let mut code = house_code(House::Emperor).to_owned();
    for (good, spoiled) in
        [("LOOK_CUT = 2.5", "LOOK_CUT = -1.5"), ("LOOK_SHARE = 0.75", "LOOK_SHARE = 1.3")]
    {
        assert!(code.contains(good));
        code = code.replace(good, spoiled);
    }
    fs::write(&file, code).unwrap();
    let file = file.to_str().unwrap();
    let options = ["--budget", "30000", "--seed", "1", "--games"];
    println!("{}", kob(&[&["match", file, "house:emperor"], &options[..], &["200"]].concat()));
    let ranges =
        ["--set", "LOOK_CUT=-2..6", "--set", "LOOK_SHARE=0.1..1.4", "--against", "house:emperor"];
    println!("{}", kob(&[&["tune", file], &ranges[..], &options, &["1200"]].concat()));
}
