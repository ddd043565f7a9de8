//! Freezes a copy of each bot in the project, with its answers.

use std::{collections::BTreeMap, fs, path::Path};

use crate::{
    releases::{
        binary::{Binary, sqlite_url},
        bots::{BENCHMARK_PREFIX, HOUSE_PREFIX, code_file, play_frozen_bot, turns_file},
        release::Release,
    },
    support::command::{Folder, in_checkout},
};

pub const HOUSE_BOTS: [&str; 6] = ["random", "flood", "dfs", "strategist", "king", "emperor"];

/// Folders of `.rhai` files, each with the start of its bots' names.
const BOT_FOLDERS: [(&str, &str); 3] = [
    ("benches/idioms", BENCHMARK_PREFIX),
    ("end2end/bots", "end2end_"),
    ("tests/suite/releases/record/bots", ""),
];

/// A bot that runs until its budget ends has the same count whatever an operation costs. So each
/// such bot also gets a copy that does a fixed amount of work: its name, its loop and the new loop.
const BOUNDED_LOOPS: [(&str, &str, &str); 7] = [
    ("benchmark_grid", "loop {", "for pass in 0..2 { if pass == 1 { return UP; }"),
    ("benchmark_lookup", "loop {", "for pass in 0..2 { if pass == 1 { return UP; }"),
    ("benchmark_monte_carlo", "while ops_left() > 2000 {", "for pass in 0..50 {"),
    ("benchmark_transposition", "for depth in 1..100000 {", "for depth in 1..4 {"),
    ("house_king", "for round in 0..40 {", "for round in 0..4 {"),
    ("house_strategist", "for depth in 1..40 {", "for depth in 1..4 {"),
    ("lesson_budget", "for depth in 1..30 {", "for depth in 1..3 {"),
];

/// Code by the bot's name.
type Bots = BTreeMap<String, String>;

pub fn record(binary: &Binary, release: &Release) {
    let mut bots = house_bots(binary);
    bots.extend(lesson_solutions());
    for (folder, prefix) in BOT_FOLDERS {
        bots.extend(bots_in_folder(folder, prefix));
    }
    bots.extend(bounded_copies(&bots));

    for (bot, code) in bots {
        release.write(&code_file(&bot), code);
        let turns = play_frozen_bot(binary, release, &bot);
        assert!(turns[0].forfeit.is_none(), "{bot} fails on its first turn");
        release.write_json_lines(&turns_file(&bot), &turns);
    }
}

fn house_bots(binary: &Binary) -> Bots {
    let folder = Folder::with(&[]);
    let server = binary.serve(&sqlite_url(&folder, "empty.sqlite"), &[]);
    let bots = HOUSE_BOTS.map(|name| {
        let code = server.guest().get(&format!("/api/bots/house?name={name}")).ok();
        (format!("{HOUSE_PREFIX}{name}"), code.as_str().unwrap().to_owned())
    });
    bots.into()
}

fn lesson_solutions() -> Bots {
    let entries = fs::read_dir(in_checkout("lessons")).unwrap();
    let lessons = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let bots = lessons.map(|lesson| {
        let code = fs::read_to_string(lesson.join("solution.rhai")).unwrap();
        (bot_name("lesson_", &lesson), code)
    });
    bots.collect()
}

fn bots_in_folder(folder: &str, prefix: &str) -> Bots {
    let files = fs::read_dir(in_checkout(folder)).unwrap().map(|entry| entry.unwrap().path());
    files.map(|file| (bot_name(prefix, &file), fs::read_to_string(&file).unwrap())).collect()
}

fn bot_name(prefix: &str, path: &Path) -> String {
    format!("{prefix}{}", path.file_stem().unwrap().to_str().unwrap().replace('-', "_"))
}

fn bounded_copies(bots: &Bots) -> Bots {
    let copies = BOUNDED_LOOPS.map(|(bot, endless, bounded)| {
        assert!(bots[bot].contains(endless), "{bot} no longer has `{endless}`");
        (format!("bounded_{bot}"), bots[bot].replace(endless, bounded))
    });
    copies.into()
}
