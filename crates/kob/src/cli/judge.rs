//! `kob judge`: replays records by the rules.

use std::{path::PathBuf, process::ExitCode};

use serde_json::json;

use super::record_files::for_each_record;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file of records, or - for stdin
    file: PathBuf,
}

pub fn run(Arguments { file }: Arguments) -> anyhow::Result<ExitCode> {
    for_each_record(&file, |record, line, out| {
        let end = record.last_position();
        let turn = end.turns_played();
        if usize::from(turn) < record.steps.len() {
            let file = file.display();
            eprintln!("{file}:{line}: warning: the steps go on after the crash on turn {turn}");
        }
        writeln!(out, "{}", json!({ "loser": end.loser(), "turn": turn }))
    })
}
