//! `kob review`: the turns on which a snake gave a result away.

use std::{num::NonZeroUsize, path::PathBuf, process::ExitCode};

use anyhow::ensure;
use kob_rules::{Blunder, Direction, GameResult, Seat, blunders};
use serde_json::{Value, json};

use super::record_files::{for_each_record, summary};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file of records, or - for stdin
    file: PathBuf,
    /// Review only this one of its games
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Print a JSON object for each record
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { file, game, json }: Arguments) -> anyhow::Result<ExitCode> {
    let mut number = 0;
    let exit_code = for_each_record(&file, |record, _, out| {
        number += 1;
        if game.is_some_and(|game| game.get() != number) {
            return Ok(());
        }
        let found = blunders(&record);
        if json {
            writeln!(
                out,
                "{}",
                json!({ "blunders": found.iter().map(as_json).collect::<Vec<_>>() })
            )?;
        } else {
            writeln!(out, "Game {number}, {}", summary(&record))?;
            for blunder in &found {
                writeln!(out, "{}", as_text(blunder))?;
            }
            if found.is_empty() {
                writeln!(out, "  no blunder was proved")?;
            }
        }
        out.flush()
    })?;
    if let Some(game) = game {
        ensure!(game.get() <= number, "there is no game {game}: {} has {number}", file.display());
    }
    Ok(exit_code)
}

fn as_json(blunder: &Blunder) -> Value {
    let Blunder { turn, seat, played, better, could_force, line } = blunder;
    let steps = |seat: Seat| line.iter().map(|moves| moves[seat].digit()).collect::<String>();
    json!({
        "turn": turn,
        "seat": seat,
        "played": played,
        "better": better,
        "could_force": could_force,
        "line": { "a_steps": steps(Seat::A), "b_steps": steps(Seat::B) },
    })
}

fn as_text(blunder: &Blunder) -> String {
    let Blunder { turn, seat, line, .. } = blunder;
    let played = blunder.played.name();
    let better: Vec<_> = blunder.better.iter().copied().map(Direction::name).collect();
    let better = better.join(" or ");
    let result = if blunder.could_force == GameResult::Win { "a win" } else { "a draw" };
    let [a, b] = Seat::BOTH.map(|seat| {
        line.iter().map(|moves| ['↑', '→', '↓', '←'][moves[seat] as usize]).collect::<String>()
    });
    format!(
        "  turn {turn}: {seat:?} went {played}, and {better} would have forced {result}\n    A {a}\n    B {b}"
    )
}
