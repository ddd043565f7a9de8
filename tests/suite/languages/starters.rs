//! What `kob new` writes, built and played with the commands that it prints.

use std::fs;

use kob_rules::{PositionLine, Record, Seat};
use serde_json::json;

use crate::support::command::Folder;

const JAVAC: &str = "javac -encoding UTF-8 -d classes *.java";
const JAVA: &str = "'exec:java -cp classes Main'";

/// It runs each printed command but the last, which needs a site.
fn starter(language: &str) -> Folder {
    let folder = Folder::with(&[]);
    let printed = folder.kob(&format!("new {language} ."));
    let commands: Vec<_> =
        printed.succeeded().lines().filter_map(|line| line.strip_prefix("    ")).collect();
    for command in &commands[..commands.len() - 1] {
        if command.starts_with("kob match") {
            let report = folder.shell(&format!("{command} --games 4 --seed 1 --json")).json();
            assert_eq!(report["bots"][0]["forfeits"], json!({}), "{command}");
        } else {
            folder.shell(command).succeeded();
        }
    }
    folder
}

/// Every turn of one game as blue sees it, and of another as red does.
fn write_positions(folder: &Folder) {
    folder.kob("match house:dfs house:dfs --games 2 --seed 3 --records games.jsonl").succeeded();
    let mut lines = String::new();
    for (record, seat) in folder.read("games.jsonl").lines().zip(Seat::BOTH) {
        let Record { map, steps, .. } = record.parse().unwrap();
        for turns in 0..steps.len() {
            lines += &format!("{}\n", PositionLine { map, steps: steps[..turns].to_vec(), seat });
        }
    }
    assert!(lines.lines().count() > 60);
    fs::write(folder.path("positions.txt"), lines).unwrap();
}

/// Puts the probe in the bot's place, and requires that it logs what the one in Rhai does.
fn check_library(folder: &Folder, (file, probe): (&str, &str), build: &str, bots: &[&str]) {
    write_positions(folder);
    fs::write(folder.path("probe.rhai"), include_str!("probes/probe.rhai")).unwrap();
    fs::write(folder.path(file), probe).unwrap();
    folder.shell(build).succeeded();
    let expected = folder.kob("bot probe.rhai < positions.txt");
    assert!(!expected.succeeded().contains("forfeit"), "{}", expected.err);
    for bot in bots {
        let ran = folder.kob(&format!("bot {bot} < positions.txt"));
        for (line, wanted) in ran.err.lines().zip(expected.err.lines()) {
            assert_eq!(line, wanted, "{bot}");
        }
        assert_eq!((ran.err.len(), &ran.out), (expected.err.len(), &expected.out), "{bot}");
    }
}

#[test]
fn python_plays_and_its_library_agrees_with_the_rules() {
    let probe = ("bot.py", include_str!("probes/probe.py"));
    check_library(&starter("python"), probe, "true", &["'exec:python3 bot.py'"]);
}

#[test]
fn java_plays_and_its_library_agrees_with_the_rules() {
    check_library(
        &starter("java"),
        ("Bot.java", include_str!("probes/Probe.java")),
        JAVAC,
        &[JAVA],
    );
}

#[test]
fn cpp_plays_both_ways_and_its_library_agrees_with_the_rules() {
    let probe = ("bot.cpp", include_str!("probes/probe.cpp"));
    check_library(&starter("cpp"), probe, "make", &["exec:./bot", "bot.wasm"]);
}

#[test]
fn rust_plays_both_ways_and_its_library_agrees_with_the_rules() {
    let probe = ("src/main.rs", include_str!("probes/probe.rs"));
    check_library(&starter("rust"), probe, "make", &["exec:./bot", "bot.wasm"]);
}

#[test]
fn a_bot_from_the_java_course_runs_unchanged_in_either_shape() {
    let next_move = r##"public Integer nextMove(String input) {
        System.out.println("思考中");
        return input.split("#")[3].length() % 4;
    }"##;
    let with_the_interface = format!(
        "package com.kob.botrunningsystem.utils;
         public class Bot implements com.kob.botrunningsystem.utils.BotInterface {{ @Override {next_move} }}"
    );
    let as_a_supplier = format!(
        r#"package org.school;
           public class Bot implements java.util.function.Supplier<Integer> {{
               {next_move}
               @Override public Integer get() {{
                   try {{ return nextMove(new java.util.Scanner(new java.io.File("input.txt")).next()); }}
                   catch (java.io.IOException e) {{ throw new RuntimeException(e); }}
               }}
           }}"#
    );
    let folder = Folder::with(&[("same.rhai", "fn choose(game) { (game.turn + 1) % 4 }")]);
    folder.kob("new java .").succeeded();
    write_positions(&folder);
    let expected = folder.kob("bot same.rhai < positions.txt").out;
    for code in [with_the_interface, as_a_supplier] {
        fs::write(folder.path("Bot.java"), code).unwrap();
        folder.shell(JAVAC).succeeded();
        // Two at once, as in a match.
        let one = format!("kob bot {JAVA} < positions.txt");
        assert_eq!(folder.shell(&format!("{one} > other.txt & {one}; wait")).out, expected);
        assert_eq!(folder.read("other.txt"), expected);
    }
}

#[test]
fn no_file_is_overwritten() {
    let folder = starter("rhai");
    fs::write(folder.path("kob.py"), "mine").unwrap();
    folder.kob("new Python .").failed_in_one_line("kob.py is there already");
    assert!(folder.read("kob.py") == "mine" && !folder.path("bot.py").exists());
}
