//! The house bots' scores in docs/performance.md. `cargo bench --bench strength -- WORD` plays only
//! the matches whose first bot is named WORD, and `-- rival` the king against the native rival.
#![allow(clippy::unwrap_used, reason = "a panic is how a benchmark fails")]

mod rival;

use std::{env, process::Command};

use kob_protocol::House;

fn main() {
    let wanted = env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    match wanted.as_str() {
        // `kob match` starts this same program as an exec: bot.
        "be-the-rival" => rival::answer_positions(),
        "rival" => {
            let rival = format!("exec:'{}' be-the-rival", env::current_exe().unwrap().display());
            play(House::King, &rival, 20);
        }
        _ => {
            for (weaker, stronger) in House::ALL.iter().zip(&House::ALL[1..]) {
                if stronger.name().contains(&wanted) {
                    play(*stronger, &weaker.to_string(), 200);
                }
            }
        }
    }
}

fn play(bot: House, opponent: &str, games: u32) {
    let mut kob = Command::new(env!("CARGO_BIN_EXE_kob"));
    kob.args(["match", &bot.to_string(), opponent, "--seed", "1", "--games", &games.to_string()]);
    assert!(kob.status().unwrap().success());
    println!();
}
