//! What a module is given, and what is made of its output.

use std::fs;

use kob_protocol::{MODULE_BYTES, Problem, TurnReport};
use kob_rules::{Budget, Direction, Seed, TurnRequest};
use kob_sandbox::{Code, Launcher, Sandbox};
use kob_testkit::requests::first_turn;

use crate::support::{
    command::{Folder, KOB},
    modules::{command, going},
};

const CLOCK: &str = r#"(import "wasi_snapshot_preview1" "clock_time_get" (func $clock (param i32 i64 i32) (result i32)))"#;
const KEEPING: &str = r#"
    (import "kob" "remember" (func $remember (param i32 i32)))
    (import "kob" "recall" (func $recall (param i32 i32) (result i32)))"#;

fn play_turn(module: &[u8], turn: &TurnRequest) -> TurnReport {
    Sandbox::new(Launcher::of(KOB.into())).play(&Code::of_module(module.into()), turn).unwrap()
}

/// It prints `text`, and then does `ending`.
fn after_printing(text: &str, ending: &str) -> TurnReport {
    let stores: String = (200..)
        .zip(text.bytes())
        .map(|(at, byte)| format!("(i32.store8 (i32.const {at}) (i32.const {byte}))"))
        .collect();
    let body =
        format!("{stores} (call $print (i32.const 200) (i32.const {})) {ending}", text.len());
    play_turn(&command("", &body), &TurnRequest { budget: Budget::fixed(1000), ..first_turn() })
}

#[test]
fn the_move_is_the_last_whole_line_of_one_digit() {
    for text in ["1\n", "0\n1\n", " 1\r\n", "1\n2", "1\nthinking 2\n23\n2 3\n\n"] {
        assert_eq!(after_printing(text, "").choice, Ok(Direction::Right), "{text:?}");
    }
    let problem = |text| after_printing(text, "").choice.unwrap_err().problem;
    assert_eq!(problem("1"), Problem::NoMovePrinted { status: 0 });
    assert_eq!(problem("1\n7\n"), Problem::NotADirection { value: "7".into() });
}

#[test]
fn a_move_stands_through_the_end_of_the_budget_and_through_a_crash() {
    let spinning = after_printing("2\n", "(loop (br 0))");
    assert_eq!(
        (spinning.choice, spinning.ops, &*spinning.notes.log),
        (Ok(Direction::Down), 1000, "")
    );
    let crashing = after_printing("2\n", "unreachable");
    assert_eq!(crashing.choice, Ok(Direction::Down));
    assert!(crashing.notes.log.contains("unreachable"), "{crashing:?}");
}

/// Bots rely on these counts, so they may never rise.
#[test]
fn counts_are_fixed_and_half_a_second_is_half_the_standard_budget() {
    let until_half_a_second = "(loop
        (memory.fill (i32.const 1000) (i32.const 0) (i32.const 6400))
        (drop (call $clock (i32.const 1) (i64.const 0) (i32.const 16)))
        (br_if 0 (i64.lt_u (i64.load (i32.const 16)) (i64.const 500000000))))";
    let ops = play_turn(&command(CLOCK, until_half_a_second), &first_turn()).ops;
    assert!((500_000..500_005).contains(&ops), "{ops}");

    let counting = "(loop
        (i32.store (i32.const 16) (i32.add (i32.load (i32.const 16)) (i32.const 1)))
        (br_if 0 (i32.lt_u (i32.load (i32.const 16)) (i32.const 250000))))";
    // Eleven instructions a round, and one for the round itself.
    assert_eq!(play_turn(&command("", counting), &first_turn()).ops, 30_001);
    assert_eq!(play_turn(&going(0, 0), &first_turn()).ops, 3);
}

#[test]
fn its_input_is_one_position_line_and_standard_error_is_its_log() {
    let import = r#"(import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))"#;
    let echo = "(loop
        (i64.store (i32.const 16) (i64.const 0x700000400))
        (drop (call $read (i32.const 0) (i32.const 16) (i32.const 1) (i32.const 24)))
        (call $log (i32.const 0x400) (i32.load (i32.const 24)))
        (br_if 0 (i32.load (i32.const 24))))";
    let turn = first_turn();
    assert_eq!(play_turn(&command(import, echo), &turn).notes.log, format!("{}\n", turn.line));
}

#[test]
fn random_bytes_follow_the_seed_and_any_bytes_can_be_kept() {
    let imports = format!(
        r#"{KEEPING} (import "wasi_snapshot_preview1" "random_get" (func $random (param i32 i32) (result i32)))"#
    );
    let keep_or_draw = "(if (i32.eqz (call $recall (i32.const 200) (i32.const 30720)))
            (then (drop (call $random (i32.const 200) (i32.const 30720)))))
        (call $remember (i32.const 200) (i32.const 30720))";
    let module = command(&imports, keep_or_draw);
    let kept = |seed, memory| {
        play_turn(&module, &TurnRequest { seed: Seed::from_bits(seed), memory, ..first_turn() })
            .memory
    };
    let first = kept(1, Default::default());
    assert!(first.0.as_ref().is_some_and(|json| json.len() <= kob_protocol::MEMORY_BYTES));
    assert_eq!(kept(1, Default::default()), first);
    assert_ne!(kept(2, Default::default()), first);
    assert_eq!(kept(2, first.clone()), first);
}

#[test]
fn the_commands_take_a_module_and_name_what_is_wrong_with_one() {
    let folder = Folder::with(&[("text.wasm", "int main() {}"), ("bot.py", "print(0)")]);
    let write = |name, bytes: Vec<u8>| fs::write(folder.path(name), bytes).unwrap();
    write("up.wasm", going(0, 0));
    write("huge.wasm", going(0, MODULE_BYTES));
    write("needy.wasm", command(r#"(import "env" "__cxa_throw" (func))"#, ""));
    write("cut.wasm", going(0, 0)[..40].to_vec());

    let report = folder.kob("match up.wasm house:flood --games 2 --seed 1 --json").json();
    assert_eq!((&report["losses"], &report["bots"][0]["max_ops"]), (&2.into(), &3.into()));
    folder.kob("check up.wasm").succeeded();
    folder.kob("profile up.wasm").failed_in_one_line("not a Rhai bot");
    folder
        .kob("check needy.wasm")
        .failed_in_one_line("needy.wasm: The module imports `env.__cxa_throw`");
    folder.kob("check cut.wasm").failed_in_one_line("not valid");
    folder.kob("check huge.wasm").failed_in_one_line("at most 4 MiB");
    folder.kob("check text.wasm").failed_in_one_line("not a WebAssembly module");
    folder.kob("check /bin/sh").failed_in_one_line("a program for this computer");
    folder.kob("match 'python3 bot.py' house:flood").failed_in_one_line("'exec:COMMAND'");
    folder.kob("push bot.py --token none").failed_in_one_line("kob connect");
}
