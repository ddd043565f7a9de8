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
    race::{Side, race},
    request,
};

/// The whole turn of a bot that does nothing counts as the cost of isolation.
pub fn isolation(lines: &[PositionLine]) {
    let turns: Vec<_> = lines.iter().map(request).collect();
    let (mut sandbox, code) =
        (Sandbox::new(Launcher::of(KOB.into())), Code::new("fn choose(game) { UP }"));
    let mut cat = Command::new("cat").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut there, mut back) = (cat.stdin.take().unwrap(), cat.stdout.take().unwrap());
    race(
        Side("a byte through cat and back", &mut || {
            there.write_all(&[0]).and_then(|()| back.read_exact(&mut [0])).unwrap();
            1
        }),
        Side("a turn in a child process", &mut || {
            turns.iter().for_each(|turn| _ = black_box(sandbox.play(&code, turn).unwrap()));
            turns.len()
        }),
    );
    drop(there);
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
    race(Side("a game, with 2 jobs", &mut || play("2")), Side("with 1 job", &mut || play("1")));
}
