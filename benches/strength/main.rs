//! The scores in docs/performance.md. `cargo bench --bench strength -- WORD` plays only the matches
//! whose first bot is named WORD. `rival`, `module`, `review` and `tune` name trials that are otherwise left out.
#![allow(clippy::unwrap_used, reason = "a panic is how a benchmark fails")]

mod rival;
mod tools;

use std::{env, process::Command};

use kob_protocol::House;

fn main() {
    let wanted = env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    match wanted.as_str() {
        // `kob match` starts this same program as an exec: bot.
        "be-the-rival" => rival::answer_positions(),
        "rival" => {
            let rival = format!("exec:'{}' be-the-rival", env::current_exe().unwrap().display());
            play(House::Emperor, &rival, 60);
        }
        "module" => tools::module(),
        "review" => tools::review(),
        "tune" => tools::tune(),
        _ => {
            for (weaker, &stronger) in House::ALL.iter().zip(&House::ALL[1..]) {
                if stronger.name().contains(&wanted) {
                    let games = if stronger == House::Emperor { 400 } else { 200 };
                    play(stronger, &weaker.to_string(), games);
                }
            }
        }
    }
}

fn play(bot: House, opponent: &str, games: u32) {
    let games = games.to_string();
    println!("{}", kob(&["match", &bot.to_string(), opponent, "--seed", "1", "--games", &games]));
}

/// What the command printed.
fn kob(arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kob"));
    let output = command.args(arguments).stderr(std::process::Stdio::inherit()).output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}
