//! A seed gives a bot the numbers that it always gave, so that a stored game can be run again.

use serde::{Deserialize, Serialize};

use super::{binary::Binary, bots::POSITIONS, release::Release};
use crate::support::command::{Folder, json_lines};

pub const RANDOM_NUMBERS: &str = "random-numbers.jsonl";

const DRAWING_BOT: &str = "fn choose(game) {
    this.numbers = [1, 2, 3, 4, 10, 1000, 1 << 32, (1 << 62) + 12345].map(|limit| random(limit));
    UP
}";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Draws {
    seed: u64,
    /// For each of the release's positions, since the seat and the turn count too.
    numbers: Vec<Vec<i64>>,
}

pub fn draw_numbers(binary: &Binary, release: &Release, seed: u64) -> Draws {
    let positions = release.read(POSITIONS);
    let folder = Folder::with(&[("bot.rhai", DRAWING_BOT), ("positions", &positions)]);
    let output = binary.run(&folder, &format!("bot bot.rhai --json --seed {seed} < positions"));
    let numbers = json_lines(&output)
        .into_iter()
        .map(|mut answer| serde_json::from_value(answer["this"]["numbers"].take()).unwrap());
    Draws { seed, numbers: numbers.collect() }
}

pub fn check_random_numbers(release: &Release) {
    for old in release.read_json_lines::<Draws>(RANDOM_NUMBERS) {
        let new = draw_numbers(&Binary::this_build(), release, old.seed);
        assert_eq!(new, old, "the numbers differ from those of {}", release.name);
    }
}

#[test]
fn a_seed_gives_a_bot_the_same_random_numbers() {
    Release::all().iter().for_each(check_random_numbers);
}
