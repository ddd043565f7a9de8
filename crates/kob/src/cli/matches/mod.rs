//! `kob match`: a series of games between a bot and each of its opponents.

mod report;

use std::{
    fs::File,
    io::{self, Write},
    num::NonZeroU32,
    ops::ControlFlow,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Context;
use indicatif::ProgressBar;
use kob_rules::{Budget, Seed};

use self::report::SeriesReport;
use super::{
    any_bot::LoadedBot,
    constant_flags::ConstantFlags,
    picture,
    series::{BotPair, FinishedGame, SeriesFlags, play_in_order, progress_bar, results_text},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .rhai or .wasm file, house:NAME, exec:COMMAND or botzone:COMMAND. Results are given from its side
    #[arg(value_name = "BOT")]
    first: String,
    /// Its opponents, which it plays in turn on the same maps
    #[arg(value_name = "BOT", required = true)]
    opponents: Vec<String>,
    /// How many games to play with each [default: 100, or up to 2000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU32>,
    #[command(flatten)]
    constants: ConstantFlags,
    #[command(flatten)]
    series: SeriesFlags,
    /// Operations that the opponents may use in a turn [default: as --budget]
    #[arg(long, value_name = "OPS")]
    opponent_budget: Option<Budget>,
    /// Stop as soon as it is clear whether the first bot is stronger
    #[arg(long)]
    sprt: bool,
    /// Print the result against each opponent as a JSON object
    #[arg(long)]
    json: bool,
    /// Write each game to a file as a KOB record
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,
    /// Play one game and draw it in the terminal
    #[arg(long, conflicts_with_all = ["games", "sprt", "json"])]
    show: bool,
}

impl Arguments {
    fn games(&self) -> u64 {
        match self.games {
            Some(games) => games.get().into(),
            None if self.show => 1,
            None if self.sprt => 2000,
            None => 100,
        }
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let flags = &arguments.series;
    let first = arguments.constants.apply(flags.load(&arguments.first)?)?;
    let opponents = arguments.opponents.iter().map(|name| flags.load(name));
    let opponents = opponents.collect::<anyhow::Result<Vec<_>>>()?;
    let seed = flags.given_or_random_seed()?;
    let mut records = arguments.records.as_deref().map(create_records).transpose()?;

    let mut shares = Vec::new();
    for opponent in &opponents {
        let report = play_series([&first, opponent], seed, &arguments, records.as_mut())?;
        let text = match arguments.json {
            true => report.json().to_string(),
            false if opponents.len() > 1 => report.text() + "\n",
            false => report.text(),
        };
        writeln!(io::stdout(), "{text}")?;
        shares.push(report.score.share());
    }
    if opponents.len() > 1 && !arguments.json {
        let mean = shares.iter().sum::<f64>() / shares.len() as f64;
        writeln!(
            io::stdout(),
            "Mean score against {} opponents: {:.1}%",
            shares.len(),
            100.0 * mean
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

fn play_series(
    bots: [&LoadedBot; 2],
    seed: Seed,
    arguments: &Arguments,
    mut records: Option<&mut File>,
) -> anyhow::Result<SeriesReport> {
    let flags = &arguments.series;
    let games = arguments.games();
    let budgets =
        [flags.limits.budget(), arguments.opponent_budget.unwrap_or(flags.limits.budget())];
    let progress = if arguments.show { ProgressBar::hidden() } else { progress_bar(games)? };
    let mut report = SeriesReport::new(bots, seed, budgets, arguments.sprt);
    let start_job = || {
        let mut pair = BotPair::start(bots, seed, flags)?.with_budgets(budgets);
        Ok(move |number| pair.play(number))
    };
    play_in_order(games, flags.jobs()?, start_job, |played: FinishedGame| {
        if let Some(file) = &mut records {
            let line = serde_json::to_string(&played.record)? + "\n";
            file.write_all(line.as_bytes()).context("cannot write the records")?;
        }
        if arguments.show {
            picture::show(&played.record)?;
        }
        let warnings = report.add(&played);
        for warning in warnings {
            progress.suspend(|| eprintln!("{warning}"));
        }
        progress.set_message(results_text(&report.score));
        progress.inc(1);
        Ok(if report.may_stop_early() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    progress.finish_and_clear();
    Ok(report)
}

fn create_records(path: &Path) -> anyhow::Result<File> {
    // The shell's completion makes it easy to name a bot here by mistake.
    anyhow::ensure!(
        !path.extension().is_some_and(
            |ending| ending.eq_ignore_ascii_case("rhai") || ending.eq_ignore_ascii_case("wasm")
        ),
        "--records would overwrite {}, which looks like a bot",
        path.display()
    );
    File::create(path).with_context(|| format!("cannot create {}", path.display()))
}
