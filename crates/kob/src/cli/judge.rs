//! `kob judge`: replays records by the rules.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
    process::ExitCode,
};

use kob_rules::read_records;
use serde_json::json;

use super::files::read_text;

const FILE_KIB: u64 = 1024 * 1024;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file with a record on each line, or - for stdin
    file: PathBuf,
}

pub fn run(Arguments { file }: Arguments) -> anyhow::Result<ExitCode> {
    let text = read_text(&file, FILE_KIB)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut exit_code = ExitCode::SUCCESS;
    for (line, record) in read_records(&text) {
        let source = format_args!("{}:{line}", file.display());
        match record {
            Ok(record) => {
                let end = record.last_position();
                let turn = end.turns_played();
                if usize::from(turn) < record.steps.len() {
                    eprintln!("{source}: warning: the steps go on after the crash on turn {turn}");
                }
                writeln!(out, "{}", json!({ "loser": end.loser(), "turn": turn }))?;
            }
            Err(cause) => {
                out.flush()?;
                eprintln!("{source}: {cause}");
                exit_code = ExitCode::FAILURE;
            }
        }
    }
    out.flush()?;
    Ok(exit_code)
}
