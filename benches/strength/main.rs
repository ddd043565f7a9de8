//! The house bots' scores in docs/performance.md. `cargo bench --bench strength -- WORD` plays only
//! the matches whose first bot is named WORD, and `-- rival` the king against the native rival.
#![allow(clippy::unwrap_used)]

mod rival;

use std::{env, process::Command};

use kob_protocol::House;

fn main() {
    let wanted = env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    match wanted.as_str() {
        "be-the-rival" => rival::answer_positions(),
        "rival" => {
            let rival = format!("exec:'{}' be-the-rival", env::current_exe().unwrap().display());
            play(House::King, &rival, 20);
        }
        _ => {
            let pairs = House::ALL.windows(2).filter(|pair| pair[1].name().contains(&wanted));
            pairs.for_each(|pair| play(pair[1], &pair[0].to_string(), 200));
        }
    }
}

fn play(bot: House, opponent: &str, games: u32) {
    let mut kob = Command::new(env!("CARGO_BIN_EXE_kob"));
    kob.args(["match", &bot.to_string(), opponent, "--seed", "1", "--games", &games.to_string()]);
    assert!(kob.status().unwrap().success());
    println!();
}
