//! `kob match`.

mod game;
mod picture;
mod report;

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Write},
    num::{NonZeroU32, NonZeroUsize},
    ops::ControlFlow,
    path::PathBuf,
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use anyhow::{Context, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use kob_rules::{Seed, WallCount};

use self::{
    game::{Played, Table},
    report::Tally,
};
use super::{
    AllGood,
    contender::{Contender, Limits},
};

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
    limits: Limits,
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

fn wall_count(text: &str) -> Result<WallCount, &'static str> {
    text.parse().unwrap_or(u8::MAX).try_into()
}

const MOST_JOBS: usize = 256;

pub fn run(arguments: Arguments) -> anyhow::Result<AllGood> {
    let bots = [Contender::load(&arguments.first)?, Contender::load(&arguments.second)?];
    let seed = arguments.seed.map_or_else(|| getrandom::u64().map(Seed::from_bits), Ok)?;
    let usual = if arguments.show {
        1
    } else if arguments.sprt {
        2000
    } else {
        100
    };
    let games = arguments.games.map_or(usual, |games| games.get().into());
    let jobs = arguments.jobs.map_or_else(thread::available_parallelism, Ok)?.get().min(MOST_JOBS);
    let mut records = arguments.records.as_ref().map(create_records).transpose()?;

    let progress = if arguments.show { ProgressBar::hidden() } else { progress_bar(games)? };
    let mut tally = Tally::new(&bots, seed, arguments.limits.budget, arguments.sprt);
    let set_table =
        || Table::new(&bots, seed, arguments.walls.unwrap_or_default(), arguments.limits);
    play_in_order(games, jobs, set_table, |played| {
        if let Some(file) = &mut records {
            let line = serde_json::to_string(&played.record)? + "\n";
            file.write_all(line.as_bytes()).context("cannot write the records")?;
        }
        if arguments.show {
            picture::show(&played.record)?;
        }
        tally.add(&played).iter().for_each(|news| progress.suspend(|| eprintln!("{news}")));
        progress.set_message(tally.running_score());
        progress.inc(1);
        Ok(if tally.is_settled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    progress.finish_and_clear();

    let report = if arguments.json { tally.json().to_string() } else { tally.text() };
    writeln!(io::stdout(), "{report}")?;
    Ok(true)
}

fn create_records(path: &PathBuf) -> anyhow::Result<File> {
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

/// Plays on several threads, but hands over the games by number, so that neither the records nor
/// an early stop depend on how many jobs there are.
fn play_in_order(
    games: u64,
    jobs: usize,
    set_table: impl Fn() -> anyhow::Result<Table> + Sync,
    mut take: impl FnMut(Played) -> anyhow::Result<ControlFlow<()>>,
) -> anyhow::Result<()> {
    let next = AtomicU64::new(0);
    thread::scope(|threads| {
        let (finished, results) = mpsc::channel();
        for _ in 0..games.min(jobs as u64) {
            let (mut table, finished, next) = (set_table()?, finished.clone(), &next);
            threads.spawn(move || {
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                let mut numbers = numbers.take_while(|&number| number < games);
                numbers.try_for_each(|number| finished.send((number, table.play(number))).ok())
            });
        }
        drop(finished);
        let mut early = BTreeMap::new();
        for number in 0..games {
            let played = loop {
                match early.remove(&number) {
                    Some(played) => break played,
                    None => early.extend([results.recv().map_err(|_| anyhow!("a job failed"))?]),
                }
            };
            if take(played?)?.is_break() {
                break;
            }
        }
        Ok(())
    })
}
