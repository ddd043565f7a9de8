//! What child processes cost, and what more of them give.

use std::{
    hint::black_box,
    io::{Read, Write},
    process::{Command, Stdio},
};

use kob_rules::PositionLine;
use kob_sandbox::{Code, Launcher, Sandbox};

use crate::{
    KOB,
    race::{Workload, race},
    request,
};

/// The whole turn of a bot that does nothing counts as the cost of isolation.
pub fn isolation(lines: &[PositionLine]) {
    let turns: Vec<_> = lines.iter().map(request).collect();
    let mut sandbox = Sandbox::new(Launcher::of(KOB.into()));
    let code = Code::new("fn choose(game) { UP }");
    let mut cat = Command::new("cat").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut to_cat = cat.stdin.take().unwrap();
    let mut from_cat = cat.stdout.take().unwrap();
    race(
        Workload::new("a byte through cat and back", || {
            to_cat.write_all(&[0]).unwrap();
            from_cat.read_exact(&mut [0]).unwrap();
            1
        }),
        Workload::new("a turn in a child process", || {
            for turn in &turns {
                black_box(sandbox.play(&code, turn).unwrap());
            }
            turns.len()
        }),
    );
    drop(to_cat);
    cat.wait().unwrap();
}

pub fn jobs(_: &[PositionLine]) {
    const GAMES: usize = 40;
    let play = |jobs: &str| {
        let mut kob = Command::new(KOB);
        kob.args(["match", "house:strategist", "house:strategist", "--budget", "20000"]);
        kob.args(["--seed", "1", "--games", &GAMES.to_string(), "--jobs", jobs]);
        assert!(kob.output().unwrap().status.success());
        GAMES
    };
    race(
        Workload::new("a game, with 2 jobs", || play("2")),
        Workload::new("with 1 job", || play("1")),
    );
}
