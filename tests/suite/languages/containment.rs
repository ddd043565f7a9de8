//! Hostile modules, in real child processes.

use std::fs;

use kob_protocol::{Notes, Problem, TurnReport};
use kob_rules::{Budget, Direction, TurnRequest};
use kob_sandbox::{Code, Launcher, Sandbox};
use kob_testkit::requests::first_turn;
use serde_json::{Value, json};

use crate::support::{
    command::{KOB, in_checkout},
    modules::{assemble, command, going},
};

fn play(sandbox: &mut Sandbox, module: &[u8]) -> TurnReport {
    // The tests' build of the imports is slow enough to meet the CPU backstop within a standard budget.
    let turn = TurnRequest { budget: Budget::fixed(100_000), ..first_turn() };
    sandbox.play(&Code::of_module(module.into()), &turn).unwrap()
}

fn name_of(problem: &Problem) -> String {
    match json!(problem) {
        Value::Object(fields) => fields.keys().next().unwrap().clone(),
        name => name.as_str().unwrap().to_owned(),
    }
}

/// The first line of each names the problem that it must forfeit with.
#[test]
fn each_hostile_module_forfeits_and_the_next_bot_is_unharmed() {
    let mut sandbox = Sandbox::new(Launcher::of(KOB.into()));
    let harmless = going(1, 0);
    let files: Vec<_> = fs::read_dir(in_checkout("tests/hostile_modules")).unwrap().collect();
    assert!(files.len() > 20);
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let text = fs::read_to_string(&path).unwrap();
        let report = play(&mut sandbox, &assemble(&text));
        let fate = text.lines().next().unwrap().strip_prefix(";; Ends in: ").unwrap();
        let problem = report.choice.unwrap_err().problem;
        assert_eq!(name_of(&problem), fate, "{path:?}: {problem:?}");
        assert!(report.notes.log.len() <= Notes::LOG_BYTES && report.notes.marks.len() <= 512);
        assert_eq!(play(&mut sandbox, &harmless).choice, Ok(Direction::Right), "after {path:?}");
    }
}

/// Each with its type.
fn offered_imports() -> Vec<(String, String)> {
    let row =
        |line: &str| line.split_once(' ').map(|(name, rest)| (name.to_owned(), rest.to_owned()));
    include_str!("imports.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(row)
        .collect()
}

#[test]
fn every_import_links_and_survives_the_worst_arguments() {
    let mut sandbox = Sandbox::new(Launcher::of(KOB.into()));
    for (name, signature) in offered_imports() {
        let (module, name) = name.split_once('.').unwrap();
        let module = if module == "wasi" { "wasi_snapshot_preview1" } else { module };
        let (parameters, result) = signature.split_once("->").unwrap();
        let import = format!(
            r#"(import "{module}" "{name}" (func $it (param {parameters}) (result {result})))"#
        );
        // A real stream comes first, so that the addresses after it are reached.
        for (first, rest) in [(0, -1), (1, -1), (2, 65_535), (-1, -1), (3, 0)] {
            let values = [first].into_iter().chain([rest; 8]);
            let arguments: String = parameters
                .split_whitespace()
                .zip(values)
                .map(|(kind, value)| format!("({kind}.const {value})"))
                .collect();
            let body =
                format!("(call $it {arguments}) {}", if result.is_empty() { "" } else { "drop" });
            let problem = play(&mut sandbox, &command(&import, &body)).choice.unwrap_err().problem;
            let fates = ["trap", "no_move_printed", "no_move_in_budget", "kept_too_much"];
            assert!(fates.contains(&&*name_of(&problem)), "{name}{arguments}: {problem:?}");
        }
    }
}

fn leb128(mut number: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

/// Each of its two million calls takes two bytes, and has the compiler check 2,000 values.
fn slow_to_compile() -> Vec<u8> {
    let with_length = |bytes: Vec<u8>| [leb128(bytes.len()), bytes].concat();
    let section = |id: u8, bytes: Vec<u8>| [vec![id], with_length(bytes)].concat();
    let thousand_numbers = with_length(vec![0x7f; 1000]);
    let wide_type = [vec![1, 0x60], thousand_numbers.clone(), thousand_numbers].concat();
    let body = [vec![0], [0x20, 0].repeat(1000), [0x10, 0].repeat(2_000_000), vec![0x0b]].concat();
    let code = [vec![1], with_length(body)].concat();
    [b"\0asm\x01\0\0\0".to_vec(), section(1, wide_type), section(3, vec![1, 0]), section(10, code)]
        .concat()
}

#[test]
fn a_module_that_is_costly_to_compile_is_stopped() {
    let mut sandbox = Sandbox::new(Launcher::of(KOB.into()));
    let verdict = sandbox.check(&Code::of_module(slow_to_compile().into())).unwrap();
    let problem = verdict.unwrap_err().problem;
    assert!(matches!(problem, Problem::OutOfTime | Problem::OutOfMemory), "{problem:?}");
    assert!(play(&mut sandbox, &going(0, 0)).choice.is_ok());
}
