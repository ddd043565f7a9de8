//! A seed gives the maps that it always gave. A tournament that is under way has only its seed.

use serde::{Deserialize, Serialize};

use super::{binary::Binary, release::Release};
use crate::support::command::Folder;

pub const MAPS: &str = "maps.jsonl";

/// The first maps of a match.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchMaps {
    seed: u64,
    walls: u32,
    maps: Vec<SeededMap>,
}

/// Two fields of a record.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct SeededMap {
    seed: u64,
    map: String,
}

pub fn maps_of_a_match(binary: &Binary, seed: u64, walls: u32) -> MatchMaps {
    let folder = Folder::with(&[("left.rhai", "fn choose(game) { LEFT }")]);
    let options = format!("--seed {seed} --walls {walls} --games 4 --jobs 1 --records games.jsonl");
    binary.run(&folder, &format!("match left.rhai left.rhai {options}"));
    let records = folder.read("games.jsonl");
    let mut maps: Vec<_> =
        records.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    // Each map is played twice in a row.
    maps.dedup();
    MatchMaps { seed, walls, maps }
}

pub fn check_maps(release: &Release) {
    for old in release.read_json_lines::<MatchMaps>(MAPS) {
        let new = maps_of_a_match(&Binary::this_build(), old.seed, old.walls);
        assert_eq!(new, old, "the maps differ from those of {}", release.name);
    }
}

#[test]
fn a_seed_gives_the_same_maps() {
    Release::all().iter().for_each(check_maps);
}
