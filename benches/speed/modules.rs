//! WebAssembly bots against native code and against Rhai. It needs what `kob new cpp` and `kob new rust` do.

use std::{fs, hint::black_box, path::Path, process::Command};

use kob_engine::house_code;
use kob_protocol::House;
use kob_rules::{Budget, PositionLine, TurnRequest};
use kob_sandbox::{Code, Launcher, Sandbox};

use crate::{
    KOB,
    race::{Workload, race},
    request,
};

const FLOODS: usize = 20_000;
const RHAI_FLOODS: usize = 50;

/// The same search as the C++ starter's `area`, with a queue and an array.
const RHAI_FLOOD: &str = "fn choose(game) {
    for round in 0..50 {
        let seen = [];
        seen.pad(182, false);
        let queue = [game.me.head];
        let next = 0;
        while next < queue.len {
            for way in 0..4 {
                let there = queue[next].step(way);
                if game.is_free(there) && !seen[there.row * 14 + there.col] {
                    seen[there.row * 14 + there.col] = true;
                    queue.push(there);
                }
            }
            next += 1;
        }
    }
    UP
}";

/// A starter with `source` in place of its bot, built both ways.
fn built(language: &str, source: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &mut Command| {
        assert!(command.current_dir(&folder).output().unwrap().status.success())
    };
    run(Command::new(KOB).args(["new", language, "."]));
    let file = if language == "cpp" { "bot.cpp" } else { "src/main.rs" };
    fs::write(folder.path().join(file), source).unwrap();
    run(&mut Command::new("make"));
    folder
}

fn module_in(folder: impl AsRef<Path>) -> Code {
    Code::of_module(fs::read(folder.as_ref().join("bot.wasm")).unwrap().into())
}

/// `units` is how much work a turn does.
fn turns<'a>(name: &'a str, code: &'a Code, turn: &'a TurnRequest, units: usize) -> Workload<'a> {
    let mut sandbox = Sandbox::new(Launcher::of(KOB.into()));
    Workload::new(name, move || {
        black_box(sandbox.play(code, turn).unwrap().choice.unwrap());
        units
    })
}

pub fn flood(lines: &[PositionLine]) {
    let source = format!(
        r#"#include "kob.hpp"
        int main() {{
            kob::play([](const kob::Game& game) {{
                volatile int row = game.me.head.row, sum = 0;
                for (int i = 0; i < {FLOODS}; i++) sum = sum + game.area({{row, game.me.head.col}});
                return kob::UP;
            }});
        }}"#
    );
    let folder = built("cpp", &source);
    let turn = TurnRequest { budget: Budget::fixed(10_000_000), ..request(&lines[0]) };
    let input = folder.path().join("position.txt");
    fs::write(&input, format!("{}\n", turn.line)).unwrap();
    let natively = || {
        let mut bot = Command::new(folder.path().join("bot"));
        assert_eq!(bot.stdin(fs::File::open(&input).unwrap()).output().unwrap().stdout, b"0\n");
        FLOODS
    };
    let module = module_in(&folder);
    race(
        Workload::new("a flood in C++, natively", natively),
        turns("as a module", &module, &turn, FLOODS),
    );
    race(
        turns("as a module", &module, &turn, FLOODS),
        turns("written in Rhai", &Code::new(RHAI_FLOOD), &turn, RHAI_FLOODS),
    );
}

pub fn idle(lines: &[PositionLine]) {
    let turn = request(&lines[0]);
    let rhai = Code::new("fn choose(game) { UP }");
    let cpp = built("cpp", "#include <cstdio>\nint main() { std::puts(\"0\"); }");
    let rust = built("rust", "mod kob;\nfn main() { kob::answer(kob::UP) }");
    for (name, folder) in
        [("of an idle module from C++", cpp), ("of an idle module from Rust", rust)]
    {
        race(
            turns("a turn of an idle Rhai bot", &rhai, &turn, 1),
            turns(name, &module_in(&folder), &turn, 1),
        );
    }
}

pub fn full_budget(lines: &[PositionLine]) {
    let turn = request(&lines[1]);
    let searcher = module_in(built("rust", include_str!("../strength/searcher.rs")));
    race(
        turns("a full turn of king", &Code::new(house_code(House::King)), &turn, 1),
        turns("of a search in a module", &searcher, &turn, 1),
    );
}
