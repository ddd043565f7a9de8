//! A bot makes the moves that it made in every earlier release, and is never charged more for them.

use std::fs;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{binary::Binary, release::Release};
use crate::support::command::Folder;

pub const POSITIONS: &str = "positions.txt";
/// The start of the name of a house bot's frozen copy.
pub const HOUSE_PREFIX: &str = "house_";
/// The same for a benchmark's.
pub const BENCHMARK_PREFIX: &str = "benchmark_";
/// The benchmarks spend their whole budget on every turn. A fifth of the usual one keeps this quick.
const BENCHMARK_BUDGET: u64 = 200_000;
const SEED: u64 = 2026;

const ADVICE: &str = "\
A count that rose is a bug: no release may charge more for the same call. So is a changed move or \
`this`, with two exceptions. If operations became cheaper, a bot that calls `ops_left()` or searches \
until its budget runs out gets further, and may choose otherwise. And `house:NAME` may have been \
rewritten on purpose. \"When a test fails\" in tests/releases/README.md says what to do in each case.";

/// A line of `kob bot --json`.
#[derive(Deserialize)]
struct Answer {
    direction: Option<u8>,
    forfeit: Option<String>,
    ops: u64,
    this: Value,
}

/// What is kept of an answer.
#[derive(Serialize, Deserialize)]
pub struct Turn {
    direction: Option<u8>,
    pub forfeit: Option<String>,
    ops: u64,
    this_digest: String,
}

impl Turn {
    fn has_same_move(&self, other: &Self) -> bool {
        self.direction == other.direction && self.forfeit == other.forfeit
    }

    fn keeps_the_promise_of(&self, old: &Self) -> bool {
        self.has_same_move(old) && self.this_digest == old.this_digest && self.ops <= old.ops
    }
}

pub fn code_file(bot: &str) -> String {
    format!("bots/{bot}.rhai")
}

pub fn turns_file(bot: &str) -> String {
    format!("bots/{bot}.jsonl")
}

/// Asks a release's copy of a bot for a move in each of that release's positions.
pub fn play_frozen_bot(binary: &Binary, release: &Release, bot: &str) -> Vec<Turn> {
    let folder = Folder::with(&[("bot.rhai", &release.read(&code_file(bot)))]);
    if bot.starts_with(BENCHMARK_PREFIX) {
        play(binary, release, &folder, &format!("bot.rhai --budget {BENCHMARK_BUDGET}"))
    } else {
        play(binary, release, &folder, "bot.rhai")
    }
}

/// `arguments` is what follows `kob bot`.
fn play(binary: &Binary, release: &Release, folder: &Folder, arguments: &str) -> Vec<Turn> {
    fs::copy(release.path(POSITIONS), folder.path(POSITIONS)).unwrap();
    let output = binary.run(folder, &format!("bot {arguments} --json --seed {SEED} < {POSITIONS}"));
    let answers = output.lines().map(|line| serde_json::from_str::<Answer>(line).unwrap());
    let turns = answers.map(|answer| Turn {
        direction: answer.direction,
        forfeit: answer.forfeit,
        ops: answer.ops,
        this_digest: digest(answer.this),
    });
    turns.collect()
}

fn digest(mut this: Value) -> String {
    // Otherwise the order of keys would depend on which features serde_json is built with.
    this.sort_all_objects();
    let hash = Sha256::digest(this.to_string());
    hash[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn frozen_bots(release: &Release) -> Vec<String> {
    let entries = fs::read_dir(release.path("bots")).unwrap();
    let files = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut bots: Vec<_> =
        files.filter_map(|file| file.strip_suffix(".rhai").map(str::to_owned)).collect();
    assert!(!bots.is_empty(), "{} has no bots", release.name);
    bots.sort();
    bots
}

/// Describes each turn that `is_acceptable`, given the new turn and then the old, rejects.
fn differences(
    release: &Release,
    bot: &str,
    new_turns: &[Turn],
    is_acceptable: fn(&Turn, &Turn) -> bool,
) -> Vec<String> {
    let file = turns_file(bot);
    let old_turns: Vec<Turn> = release.read_json_lines(&file);
    assert_eq!(new_turns.len(), old_turns.len(), "{}/{file}", release.name);
    let mut found = Vec::new();
    for (line, (new, old)) in (1..).zip(new_turns.iter().zip(&old_turns)) {
        if !is_acceptable(new, old) {
            let was = serde_json::to_string(old).unwrap();
            let now = serde_json::to_string(new).unwrap();
            found.push(format!("{}/{file}:{line}\n  was {was}\n  now {now}", release.name));
        }
    }
    found
}

pub fn check_frozen_bots(release: &Release) {
    let mut found = Vec::new();
    for bot in frozen_bots(release) {
        let turns = play_frozen_bot(&Binary::this_build(), release, &bot);
        found.extend(differences(release, &bot, &turns, Turn::keeps_the_promise_of));
    }
    assert!(found.is_empty(), "{}\n\n{ADVICE}", found.join("\n"));
}

#[test]
fn old_bots_make_the_same_moves_for_no_more_operations() {
    Release::all().iter().for_each(check_frozen_bots);
}

#[test]
fn the_house_bots_make_the_same_moves() {
    let mut found = Vec::new();
    let mut bots_checked = 0;
    for release in Release::all() {
        for bot in frozen_bots(&release) {
            let Some(name) = bot.strip_prefix(HOUSE_PREFIX) else { continue };
            let house = format!("house:{name}");
            let turns = play(&Binary::this_build(), &release, &Folder::with(&[]), &house);
            found.extend(differences(&release, &bot, &turns, Turn::has_same_move));
            bots_checked += 1;
        }
    }
    assert_ne!(bots_checked, 0);
    assert!(found.is_empty(), "{}\n\n{ADVICE}", found.join("\n"));
}
