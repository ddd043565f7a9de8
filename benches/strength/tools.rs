//! How well the blunder solver and the tuner do their jobs.

use std::{fs, time::Instant};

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

/// Spoils a bot's three weights, and lets the tuner find them again.
pub fn tune() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, code: &str| {
        let path = folder.path().join(name);
        fs::write(&path, code).unwrap();
        path.display().to_string()
    };
    let code = include_str!("judge.rhai");
    let spoiled =
        code.replace("= 2.4;", "= 0.5;").replace("= 1.5;", "= 0.0;").replace("= 0.4;", "= -0.5;");
    let (sound, spoiled) = (save("sound.rhai", code), save("spoiled.rhai", &spoiled));

    println!("{}", kob(&["match", &spoiled, &sound, "--seed", "1", "--games", "200"]));
    let ranges = ["--set", "LINKS=0..5", "--set", "REACH=-1..3", "--set", "MIDDLE=-1..1"];
    let options = ["--against", &sound, "--seed", "1", "--games", "1600"];
    println!("{}", kob(&[&["tune", &spoiled], &ranges[..], &options].concat()));
}

/// `searcher.rs`, built as a module, against the king.
pub fn module() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    kob(&["new", "rust", &path("")]);
    fs::write(path("src/main.rs"), include_str!("searcher.rs")).unwrap();
    assert!(
        std::process::Command::new("make")
            .arg("bot.wasm")
            .current_dir(&folder)
            .status()
            .unwrap()
            .success()
    );
    println!(
        "{}",
        kob(&["match", &path("bot.wasm"), "house:king", "--seed", "1", "--games", "100"])
    );
}
