//! `exec:` and `botzone:` programs.

use std::{
    os::unix::process::ExitStatusExt,
    process::{Command, Stdio},
};

use crate::support::{
    command::{Folder, KOB, eventually, json_lines, processes},
    service::signal,
};

#[test]
fn a_botzone_program_plays_as_the_same_strategy_does_in_rhai() {
    let in_rhai =
        "fn choose(game) { [DOWN, RIGHT, UP, LEFT].find(|way| way in game.safe_moves()) ?? UP }";
    let folder = Folder::with(&[("bot.py", include_str!("botzone_bot.py")), ("bot.rhai", in_rhai)]);
    let games = |bot: &str| {
        folder
            .kob(&format!(
                "match {bot} house:flood --games 2 --seed 5 --walls 0 --records games.jsonl"
            ))
            .succeeded();
        let records = json_lines(&folder.read("games.jsonl"));
        records
            .into_iter()
            .map(|game| ["a_steps", "b_steps", "reason"].map(|field| game[field].clone()))
            .collect::<Vec<_>>()
    };
    let expected = games("bot.rhai");
    assert!(expected.iter().any(|game| game[0].as_str().unwrap().len() > 15));
    assert_eq!(games("'botzone:python3 -S bot.py'"), expected);

    let ran = folder.kob("match 'botzone:echo 0' house:flood --games 1 --json");
    assert_eq!(ran.json()["bots"][0]["forfeits"]["bot_error"], 1);
    assert!(ran.err.contains(r#"it answered "0", not {"response""#), "{}", ran.err);
}

#[test]
fn a_program_that_cannot_be_started_is_an_error_and_no_result() {
    let folder = Folder::with(&[("not-executable", "")]);
    for bot in [
        "exec:./missing",
        "exec:./not-executable",
        "'exec:python3 missing.py'",
        "botzone:./missing",
    ] {
        let ran = folder.kob(&format!("match {bot} {bot} --games 20"));
        ran.failed(1, "cannot be started");
        assert_eq!(ran.out, "");
    }
    folder.kob("connect exec:./missing --title Mine --token none").failed(1, "cannot be started");
}

#[test]
fn a_program_that_crashes_only_on_some_positions_forfeits_those_games() {
    let only_as_blue = "read line; case $line in *'#11#1#('*'#1#12#('*) echo 0;; *) exit 3;; esac";
    let folder = Folder::with(&[("bot.sh", only_as_blue)]);
    let report = folder.kob("match 'exec:sh bot.sh' house:flood --games 2 --jobs 2 --json").json();
    assert_eq!(report["bots"][0]["forfeits"]["bot_error"], 1);
}

#[test]
fn a_signal_leaves_no_bot_running() {
    for (name, number) in [("INT", libc::SIGINT), ("TERM", libc::SIGTERM), ("HUP", libc::SIGHUP)] {
        let folder =
            Folder::with(&[("busy.sh", "trap '' INT TERM HUP; sleep 60 & echo $$ $! >>ids; wait")]);
        let mut kob = Command::new("env");
        // A test runner in the background may be ignoring SIGINT, and that is inherited.
        kob.args([
            "--default-signal",
            KOB,
            "match",
            "exec:sh busy.sh",
            "house:random",
            "--jobs",
            "2",
            "--exec-timeout",
            "60",
        ]);
        let mut kob = kob.current_dir(&folder.0).stderr(Stdio::null()).spawn().unwrap();
        let bots: Vec<i32> = eventually("both bots", || {
            let ids = std::fs::read_to_string(folder.path("ids")).ok()?;
            (ids.lines().count() == 2)
                .then(|| ids.split_whitespace().map(|id| id.parse().unwrap()).collect())
        });
        signal(&format!("-{name}"), kob.id());
        assert_eq!(kob.wait().unwrap().signal(), Some(number));
        eventually("the bots to end", || {
            processes().iter().all(|(id, _)| !bots.contains(id)).then_some(())
        });
    }
}
