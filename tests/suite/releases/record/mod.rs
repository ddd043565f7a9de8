//! Makes a folder of `tests/releases`, by running a release's binary.

mod bots;
mod positions;
mod site;

use std::env;

use super::{
    binary::Binary,
    bots::check_frozen_bots,
    maps::{MAPS, check_maps, maps_of_a_match},
    random_numbers::{RANDOM_NUMBERS, check_random_numbers, draw_numbers},
    release::Release,
    site::{
        replies::check_replies,
        sample::{GAMES_HELD, Sample},
    },
};
use crate::support::{command::Folder, postgres::Postgres};

/// The smallest, the largest, and one on each side of 32 bits.
const SEEDS: [u64; 6] = [0, 1, 2026, (1 << 32) - 1, 1 << 32, (1 << 53) - 1];
const WALL_COUNTS: [u32; 5] = [0, 2, 10, 20, 40];

/// Records `KOB_BINARY`, or else this build, and checks this build against the recording. The
/// recording is kept only if `KOB_RECORD_RELEASE` gives it a name.
#[test]
#[ignore = "it takes a minute, and is needed only at a release"]
fn record_a_release() {
    let binary = env::var("KOB_BINARY").map_or(Binary::this_build(), |path| Binary::at(&path));
    let scratch = Folder::with(&[]);
    let release = match env::var("KOB_RECORD_RELEASE") {
        Ok(name) => Release::named(&name),
        Err(_) => Release::at(scratch.path("unnamed")),
    };
    assert!(!release.exists(), "{} is recorded already", release.name);
    let postgres = Postgres::new();

    positions::record(&binary, &release);
    bots::record(&binary, &release);
    record_maps(&binary, &release);
    record_random_numbers(&binary, &release);
    site::record(&binary, &release, &postgres);

    check_frozen_bots(&release);
    check_maps(&release);
    check_random_numbers(&release);
    for sample in [Sample::on_sqlite(&release), Sample::on_postgres(&release, postgres.database())]
    {
        check_replies(&release, &sample.serve(GAMES_HELD));
    }
}

fn record_maps(binary: &Binary, release: &Release) {
    let matches = SEEDS.map(|seed| WALL_COUNTS.map(|walls| maps_of_a_match(binary, seed, walls)));
    release.write_json_lines(MAPS, matches.as_flattened());
}

fn record_random_numbers(binary: &Binary, release: &Release) {
    let draws = SEEDS.map(|seed| draw_numbers(binary, release, seed));
    release.write_json_lines(RANDOM_NUMBERS, &draws);
}
