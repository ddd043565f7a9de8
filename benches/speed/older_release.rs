//! The bot engine against that of another build, such as an earlier release.

use std::{env, fs, path::Path, process::Command};

use kob_engine::house_code;
use kob_protocol::House;
use kob_rules::PositionLine;

use crate::{
    KOB,
    race::{Workload, race},
};

pub fn engine(lines: &[PositionLine]) {
    let Ok(older) = env::var("KOB_OLDER") else {
        println!("  skipped: KOB_OLDER names no other kob binary");
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    let positions = folder.path().join("positions.txt");
    let early_turns = lines.iter().step_by(5).take(8);
    fs::write(&positions, early_turns.map(|line| format!("{line}\n")).collect::<String>()).unwrap();

    for house in [House::Strategist, House::King] {
        let bot = folder.path().join("bot.rhai");
        fs::write(&bot, house_code(house)).unwrap();
        let turns = |kob: &str| play(kob, &bot, &positions);
        assert_eq!(turns(KOB), turns(&older), "the moves and counts must be the same");
        race(
            Workload::new(&format!("a turn of {}", house.name()), || turns(KOB).lines().count()),
            Workload::new("in the other build", || turns(&older).lines().count()),
        );
    }
}

/// A line of JSON for each position, with the move and the count.
fn play(kob: &str, bot: &Path, positions: &Path) -> String {
    let mut command = Command::new(kob);
    command.arg("bot").arg(bot).arg("--json").stdin(fs::File::open(positions).unwrap());
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
