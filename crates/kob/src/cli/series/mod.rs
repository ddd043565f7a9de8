//! What the commands that play many games share.

mod game;
mod parallel;

use std::{io, num::NonZeroUsize, thread};

use indicatif::{ProgressBar, ProgressStyle};
use kob_rules::{Score, Seed, WallCount};

pub use self::{
    game::{BotPair, FinishedGame},
    parallel::play_in_order,
};
use super::{
    any_bot::{LimitFlags, LoadedBot},
    output::LanguageFlag,
};

const MOST_JOBS: usize = 256;

#[derive(clap::Args)]
pub struct SeriesFlags {
    /// The same seed repeats the games [default: a random one]
    #[arg(long, value_name = "S")]
    pub seed: Option<Seed>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "J")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub limits: LimitFlags,
    #[command(flatten)]
    language: LanguageFlag,
    /// Inner walls on each map: an even number up to 40 [default: 20]
    #[arg(long, value_name = "N", value_parser = wall_count)]
    walls: Option<WallCount>,
}

impl SeriesFlags {
    pub fn load(&self, bot: &str) -> anyhow::Result<LoadedBot> {
        LoadedBot::load(bot, self.language)
    }

    pub fn given_or_random_seed(&self) -> anyhow::Result<Seed> {
        match self.seed {
            Some(seed) => Ok(seed),
            None => Ok(Seed::from_bits(getrandom::u64()?)),
        }
    }

    pub fn jobs(&self) -> io::Result<usize> {
        let jobs = match self.jobs {
            Some(jobs) => jobs,
            None => thread::available_parallelism()?,
        };
        Ok(jobs.get().min(MOST_JOBS))
    }

    pub fn walls(&self) -> WallCount {
        self.walls.unwrap_or_default()
    }
}

fn wall_count(text: &str) -> Result<WallCount, &'static str> {
    // What is not a number gets the same message as a number that is out of range.
    text.parse().unwrap_or(u8::MAX).try_into()
}

pub fn progress_bar(games: u64) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games  {eta} left  {wide_msg}")?;
    Ok(ProgressBar::new(games).with_style(style))
}

pub fn results_text(score: &Score) -> String {
    format!("{} won, {} lost, {} drawn", score.wins, score.losses, score.draws)
}

pub fn score_text(score: &Score) -> String {
    let share = 100.0 * score.share();
    let [low, high] = score.interval().map(|end| 100.0 * end);
    format!("{share:.1}% (95% interval {low:.1}% to {high:.1}%)")
}
