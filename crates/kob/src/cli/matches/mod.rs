//! `kob match`: a series of games between two bots.

mod game;
mod parallel;
mod picture;
mod report;

use std::{
    fs::File,
    io::{self, Write},
    num::{NonZeroU32, NonZeroUsize},
    ops::ControlFlow,
    path::{Path, PathBuf},
    process::ExitCode,
    thread,
};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use kob_rules::{Seed, WallCount};

use self::{game::BotPair, parallel::play_in_order, report::SeriesReport};
use super::any_bot::{LimitFlags, LoadedBot};
use super::output::LanguageFlag;

const MOST_JOBS: usize = 256;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .rhai file, house:NAME or exec:COMMAND. Results are given from its side
    #[arg(value_name = "BOT")]
    first: String,
    /// Its opponent
    #[arg(value_name = "BOT")]
    second: String,
    /// How many games to play [default: 100, or up to 2000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU32>,
    /// The same seed repeats the match [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<Seed>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "J")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    language: LanguageFlag,
    /// Inner walls on each map: an even number up to 40 [default: 20]
    #[arg(long, value_name = "N", value_parser = wall_count)]
    walls: Option<WallCount>,
    /// Stop as soon as it is clear whether the first bot is stronger
    #[arg(long)]
    sprt: bool,
    /// Print the result as one JSON object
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

    fn seed(&self) -> anyhow::Result<Seed> {
        match self.seed {
            Some(seed) => Ok(seed),
            None => Ok(Seed::from_bits(getrandom::u64()?)),
        }
    }

    fn jobs(&self) -> io::Result<usize> {
        let jobs = match self.jobs {
            Some(jobs) => jobs,
            None => thread::available_parallelism()?,
        };
        Ok(jobs.get().min(MOST_JOBS))
    }
}

fn wall_count(text: &str) -> Result<WallCount, &'static str> {
    // What is not a number gets the same message as a number that is out of range.
    text.parse().unwrap_or(u8::MAX).try_into()
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let load = |name| LoadedBot::load(name, arguments.language);
    let bots = [load(&arguments.first)?, load(&arguments.second)?];
    let seed = arguments.seed()?;
    let games = arguments.games();
    let jobs = arguments.jobs()?;
    let walls = arguments.walls.unwrap_or_default();
    let mut records = arguments.records.as_deref().map(create_records).transpose()?;

    let progress = if arguments.show { ProgressBar::hidden() } else { progress_bar(games)? };
    let mut report = SeriesReport::new(&bots, seed, arguments.limits.budget, arguments.sprt);
    let start_bots = || BotPair::start(&bots, seed, walls, arguments.limits);
    play_in_order(games, jobs, start_bots, |played| {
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
        progress.set_message(report.running_score());
        progress.inc(1);
        Ok(if report.may_stop_early() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    progress.finish_and_clear();

    let text = if arguments.json { report.json().to_string() } else { report.text() };
    writeln!(io::stdout(), "{text}")?;
    Ok(ExitCode::SUCCESS)
}

fn create_records(path: &Path) -> anyhow::Result<File> {
    // The shell's completion makes it easy to name a bot here by mistake.
    anyhow::ensure!(
        !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rhai")),
        "--records would overwrite {}, which looks like a bot",
        path.display()
    );
    File::create(path).with_context(|| format!("cannot create {}", path.display()))
}

fn progress_bar(games: u64) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games  {msg}  {eta} left")?;
    Ok(ProgressBar::new(games).with_style(style))
}
