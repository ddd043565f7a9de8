use std::fs;

use crate::support::command::Folder;

/// With `ROOM` below 0 it heads for the smallest room.
const SPOILED: &str = "const ROOM = -0.5;
const NOISE = 3;
const NAME = \"spoiled\";
fn choose(game) {
    let best = UP;
    let most = -1000000.0;
    for way in game.safe_moves() {
        let worth = ROOM * game.area(game.me.head.step(way)) + random(NOISE + 1);
        if worth > most { most = worth; best = way; }
    }
    best
}";
const SEARCH: &str = "tune a.rhai --set ROOM=-1..1 --set NOISE=0..6 --games 240 --seed 1 --json";

fn saved_searches(folder: &Folder) -> usize {
    fs::read_dir(folder.path(""))
        .unwrap()
        .filter(|file| {
            file.as_ref().unwrap().path().extension().is_some_and(|ending| ending == "tuning")
        })
        .count()
}

#[test]
fn a_spoiled_constant_is_recovered_and_a_stopped_search_ends_as_an_unbroken_one() {
    let folder = Folder::with(&[("a.rhai", SPOILED)]);
    let unbroken = folder.kob(&format!("{SEARCH} --jobs 3")).json();
    assert!(unbroken["values"]["ROOM"].as_f64().unwrap() > 0.0, "{unbroken}");
    assert!(unbroken["values"]["NOISE"].is_i64());
    assert!(unbroken["score_interval"][0].as_f64().unwrap() > 0.5, "{unbroken}");
    assert_eq!((saved_searches(&folder), &*folder.read("a.rhai")), (0, SPOILED));

    folder.shell(&format!(
        "kob {SEARCH} --jobs 1 & until ls *.tuning; do sleep 0.01; done; kill -9 $!; wait"
    ));
    assert_eq!(saved_searches(&folder), 1);
    let resumed = folder.kob(SEARCH);
    assert!(resumed.err.contains("Resuming after"), "{resumed:?}");
    assert_eq!((resumed.json(), saved_searches(&folder)), (unbroken, 0));
}

#[test]
fn a_range_that_cannot_be_searched_is_refused_with_its_cause() {
    let folder = Folder::with(&[("a.rhai", SPOILED)]);
    for (ranges, status, cause) in [
        ("ROOM=1", 2, "NAME=LOW..HIGH"),
        ("ROOM=2..1", 1, "range of ROOM"),
        ("ROOM=0..inf", 1, "range of ROOM"),
        ("NOISE=0..0.5", 1, "whole number"),
        ("NAME=0..1", 1, "plain number"),
        ("room=0..1", 1, "it has ROOM, NOISE, NAME"),
        ("ROOM=0..1 --set ROOM=1..2", 1, "twice"),
    ] {
        folder.kob(&format!("tune a.rhai --set {ranges}")).failed(status, cause);
    }
}
