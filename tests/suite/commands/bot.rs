//! `kob bot` and `kob check`.

use kob_rules::{PositionLine, Seat};
use kob_testkit::games::on_empty_map;

use crate::support::{command::Folder, server::STEADY};

fn line(a: &str, b: &str) -> String {
    format!("{}\n", PositionLine::new(&on_empty_map(a, b), Seat::A))
}

#[test]
fn this_lasts_while_the_lines_continue_one_game() {
    let code =
        "fn choose(game) { this.n = (this.n ?? -1) + 1; print(`turn ${game.turn}`); this.n }";
    let input = [line("", ""), line("0", "2"), line("00", "22"), line("1", "2"), line("11", "22")];
    let ran = Folder::with(&[("b.rhai", code), ("in", &input.concat())]).kob("bot b.rhai < in");
    assert_eq!((ran.status, &*ran.out), (0, "0\n1\n2\n0\n1\n"));
    assert_eq!(ran.err, "turn 1\nturn 2\nturn 3\nturn 2\nturn 3\n");
}

#[test]
fn a_forfeit_is_an_answer_and_a_bad_line_is_an_error() {
    let code = "fn choose(game) { for n in 0..1000 {} RIGHT }";
    let windows = format!("\u{feff}{}\r\n", line("", "").replace('\n', "\r\n"));
    let bad = format!("nonsense\n{}{}", line("3", "2"), line("", ""));
    let folder = Folder::with(&[("b.rhai", code), ("in", &windows), ("bad", &bad)]);
    assert_eq!(folder.kob("bot b.rhai < in").out, "1\n");

    let starved = folder.kob("bot b.rhai --budget 100 < in");
    assert_eq!((starved.status, &*starved.out), (0, "forfeit\n"));

    let ran = folder.kob("bot b.rhai < bad");
    ran.failed(1, "line 1: a position is map#");
    ran.failed(1, "line 2: the game is already over");
    assert_eq!(ran.out, "forfeit\nforfeit\n1\n");
}

#[test]
fn check_reports_every_file() {
    let folder =
        Folder::with(&[("good.rhai", STEADY), ("bad.rhai", "fn choose(game) {\n  let = 1;\n}")]);
    assert_eq!(folder.kob("check good.rhai").status, 0);
    let ran = folder.kob("check bad.rhai missing.rhai good.rhai");
    ran.failed(1, "missing.rhai: No such file");
    assert!(ran.err.starts_with("bad.rhai:2:7: ") && ran.err.lines().count() == 4, "{ran:?}");
    folder.kob("check").failed(2, "FILE");
}
