//! `kob tune`: searches for the best values of a bot's constants.

mod saved;

use std::{
    io::{self, Write},
    ops::ControlFlow,
    process::ExitCode,
};

use anyhow::{Context, ensure};
use kob_rules::{
    GameResult,
    tuning::{TunedConstant, Tuning, TuningGame},
};
use serde_json::{Map, Value, json};

use self::saved::SavedSearch;
use super::{
    any_bot::LoadedBot,
    output::printable,
    series::{
        BotPair, FinishedGame, SeriesFlags, play_in_order, progress_bar, results_text, score_text,
    },
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .rhai file. It is not changed
    file: String,
    /// A top-level constant, and the range to search. May be repeated
    #[arg(long, value_name = "NAME=LOW..HIGH", required = true, value_parser = range)]
    set: Vec<NamedRange>,
    /// The opponent to do well against [default: the bot itself]
    #[arg(long, value_name = "BOT")]
    against: Option<String>,
    /// How many games to play. The last quarter are on fresh maps, for the verdict
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    #[command(flatten)]
    series: SeriesFlags,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
struct NamedRange {
    name: String,
    low: f64,
    high: f64,
}

fn range(text: &str) -> Result<NamedRange, &'static str> {
    let read = || {
        let (name, ends) = text.split_once('=')?;
        let (low, high) = ends.split_once("..")?;
        Some(NamedRange {
            name: name.trim().to_owned(),
            low: low.trim().parse().ok()?,
            high: high.trim().parse().ok()?,
        })
    };
    read().ok_or("write it as NAME=LOW..HIGH, such as DEPTH=1..8")
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let flags = &arguments.series;
    let bot = flags.load(&arguments.file)?;
    let opponent = flags.load(arguments.against.as_ref().unwrap_or(&arguments.file))?;
    let fresh = Tuning {
        constants: constants_of(&bot, &arguments.set)?,
        seed: flags.given_or_random_seed()?,
        games: arguments.games as usize,
        has_opponent: arguments.against.is_some(),
        results: Vec::new(),
    };
    let settings = json!([
        fresh.constants,
        fresh.games,
        arguments.against,
        flags.seed,
        flags.limits.budget(),
        flags.walls().get()
    ]);
    let codes = [&bot, &opponent].map(LoadedBot::identity);
    let mut saved = SavedSearch::beside(&arguments.file, (settings.to_string(), codes));
    let mut tuning = saved.resume(fresh)?;
    if !tuning.results.is_empty() {
        eprintln!("Resuming after {} games, from {}", tuning.results.len(), saved.path.display());
    }

    search(&mut tuning, [&bot, &opponent], flags, &mut saved)?;
    let text = if arguments.json {
        as_json(&tuning)?.to_string()
    } else {
        as_text(&tuning, &bot, &opponent)
    };
    writeln!(io::stdout(), "{text}")?;
    saved.remove();
    Ok(ExitCode::SUCCESS)
}

fn constants_of(bot: &LoadedBot, ranges: &[NamedRange]) -> anyhow::Result<Vec<TunedConstant>> {
    let mut constants = Vec::<TunedConstant>::new();
    for NamedRange { name, low, high } in ranges.iter().cloned() {
        ensure!(constants.iter().all(|other| other.name != name), "{name} is given twice");
        let (start, is_whole) = bot
            .constant(&name)?
            .with_context(|| format!("{name} must be a plain number to be tuned"))?;
        let constant = TunedConstant { name, low, high, start, is_whole };
        let kind = if is_whole { "whole number" } else { "number" };
        let advice = if is_whole {
            ". To search between whole numbers, write the constant with a point"
        } else {
            ""
        };
        ensure!(
            constant.has_a_valid_range(),
            "the range of {} must go from a {kind} up to a larger one, of at most 15 digits{advice}",
            constant.name
        );
        constants.push(constant);
    }
    Ok(constants)
}

fn search(
    tuning: &mut Tuning,
    bots: [&LoadedBot; 2],
    flags: &SeriesFlags,
    saved: &mut SavedSearch,
) -> anyhow::Result<()> {
    let progress =
        progress_bar(tuning.planned_games() as u64)?.with_position(tuning.results.len() as u64);
    progress.reset_eta();
    let mut has_warned = false;
    loop {
        progress.set_message(values_text(tuning).join("  "));
        let games = tuning.next_games();
        if games.is_empty() {
            break;
        }
        let mut results = Vec::new();
        let start_job = || Ok(|index| play(tuning, &games[index as usize], bots, flags));
        play_in_order(games.len() as u64, flags.jobs()?, start_job, |played: FinishedGame| {
            if let Some(forfeit) = played.logs.iter().find_map(|log| log.forfeit.as_ref())
                && !has_warned
            {
                has_warned = true;
                progress.suspend(|| eprintln!("A game was forfeited:\n{}", forfeit.explanation));
            }
            results.push(
                played
                    .record
                    .loser
                    .map_or(GameResult::Draw, |loser| loser.result_for(played.first_bots_seat)),
            );
            progress.inc(1);
            Ok(ControlFlow::Continue(()))
        })?;
        tuning.results.extend(results);
        progress.suspend(|| saved.save(tuning));
    }
    progress.finish_and_clear();
    Ok(())
}

fn play(
    tuning: &Tuning,
    game: &TuningGame,
    [bot, opponent]: [&LoadedBot; 2],
    flags: &SeriesFlags,
) -> anyhow::Result<FinishedGame> {
    let with_values = |values: &Vec<String>| {
        let names = tuning.constants.iter().map(|constant| constant.name.as_str());
        bot.with_constants(names.zip(values.iter().map(String::as_str)))
    };
    let first = with_values(&game.first)?;
    let second = game.second.as_ref().map(with_values).transpose()?;
    BotPair::start([&first, second.as_ref().unwrap_or(opponent)], tuning.seed, flags)?
        .play(game.number)
}

fn values_text(tuning: &Tuning) -> Vec<String> {
    let values = tuning.constants.iter().zip(tuning.best());
    values.map(|(constant, value)| format!("{}={value}", constant.name)).collect()
}

fn as_json(tuning: &Tuning) -> anyhow::Result<Value> {
    let mut values = Map::new();
    for (constant, value) in tuning.constants.iter().zip(tuning.best()) {
        values.insert(constant.name.clone(), value.parse()?);
    }
    let verdict = tuning.verdict();
    Ok(json!({
        "values": values,
        "score": verdict.share(),
        "score_interval": verdict.interval(),
        "verdict_games": verdict.games(),
        "seed": tuning.seed,
    }))
}

fn as_text(tuning: &Tuning, bot: &LoadedBot, opponent: &LoadedBot) -> String {
    let mut lines = vec![format!(
        "{} after {} games of search, seed {}",
        bot.name,
        tuning.search_games(),
        tuning.seed
    )];
    for (constant, value) in tuning.constants.iter().zip(tuning.best()) {
        lines.push(format!("const {} = {value}; // was {}", constant.name, constant.start));
    }
    let verdict = tuning.verdict();
    let against = if tuning.has_opponent { &opponent.name } else { "the bot as it was" };
    lines.push(format!("On fresh maps, against {against}:"));
    lines.push(format!("Games  {}: {}", verdict.games(), results_text(&verdict)));
    lines.push(format!("Score  {}", score_text(&verdict)));
    printable(&lines.join("\n"))
}
