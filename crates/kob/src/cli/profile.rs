//! `kob profile`: where a bot's operations go.

use std::{
    cmp::Reverse,
    io::{self, Write},
    num::NonZeroU32,
    ops::ControlFlow,
    process::ExitCode,
};

use kob_protocol::OpsProfile;
use kob_sandbox::{Code, Launcher, Sandbox};

use super::{
    constant_flags::ConstantFlags,
    output::printable,
    series::{BotPair, SeriesFlags, play_in_order, progress_bar},
};

const LINES_SHOWN: usize = 15;
const CHARACTERS_OF_A_LINE: usize = 80;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .rhai file or house:NAME
    bot: String,
    /// Its opponent
    #[arg(long, value_name = "BOT", default_value = "house:flood")]
    against: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "4")]
    games: NonZeroU32,
    #[command(flatten)]
    constants: ConstantFlags,
    #[command(flatten)]
    series: SeriesFlags,
    /// Print the whole profile as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct ProfiledTurns {
    profile: OpsProfile,
    turns: u64,
    /// Those whose profile does not add up to what the turn really used.
    left_out: u64,
    first_forfeit: Option<String>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let flags = &arguments.series;
    let bot = arguments.constants.apply(flags.load(&arguments.bot)?)?;
    let opponent = flags.load(&arguments.against)?;
    let code = bot.code()?;
    let seed = flags.given_or_random_seed()?;
    let games = arguments.games.get().into();

    let progress = progress_bar(games)?;
    let mut all = ProfiledTurns::default();
    let start_job = || {
        let mut pair = BotPair::start([&bot, &opponent], seed, flags)?;
        let mut profiler = Sandbox::new(Launcher::this_program()?);
        Ok(move |number| profile_game(&mut pair, number, &mut profiler, code))
    };
    play_in_order(games, flags.jobs()?, start_job, |game: ProfiledTurns| {
        all.profile.add(game.profile);
        all.turns += game.turns;
        all.left_out += game.left_out;
        all.first_forfeit = all.first_forfeit.take().or(game.first_forfeit);
        progress.inc(1);
        Ok(ControlFlow::Continue(()))
    })?;
    progress.finish_and_clear();

    if let Some(explanation) = &all.first_forfeit {
        eprintln!("The bot forfeited:\n{explanation}");
    }
    if all.left_out > 0 {
        eprintln!(
            "warning: turns that could not be profiled exactly are left out: {}",
            all.left_out
        );
    }
    let text = match arguments.json {
        true => serde_json::to_string(&all.profile)?,
        false => printable(&format!(
            "{} against {}, seed {seed}\n{}",
            bot.label,
            opponent.name,
            tables(&all, code.text())
        )),
    };
    writeln!(io::stdout(), "{text}")?;
    Ok(ExitCode::SUCCESS)
}

fn profile_game(
    pair: &mut BotPair,
    number: u64,
    profiler: &mut Sandbox,
    code: &Code,
) -> anyhow::Result<ProfiledTurns> {
    let mut game = ProfiledTurns::default();
    let played = pair.play_watched(number, |request, decision| {
        match profiler.profile(code, request)?.filter(|profile| Some(profile.total) == decision.ops)
        {
            Some(profile) => {
                game.profile.add(profile);
                game.turns += 1;
            }
            None => game.left_out += 1,
        }
        Ok(())
    })?;
    let [own_log, _] = played.logs;
    game.first_forfeit = own_log.forfeit.map(|forfeit| forfeit.explanation);
    Ok(game)
}

fn tables(all: &ProfiledTurns, code: &str) -> String {
    let ProfiledTurns { profile, turns, .. } = all;
    let mean = profile.total / turns.max(&1);
    let unit = if *turns == 1 { "turn" } else { "turns" };
    let mut rows = vec![format!("{} operations in {turns} {unit}, {mean} a turn", profile.total)];

    rows.push(format!("\n share {:>13} {:>11} {:>9}  function", "operations", "calls", "a call"));
    for function in &profile.functions {
        let (share, each) = (profile.percent(function.ops), function.ops / function.calls.max(1));
        rows.push(format!(
            "{share:>5.1}% {:>13} {:>11} {each:>9}  {}",
            function.ops, function.calls, function.name
        ));
    }

    rows.push(format!("\n share {:>13}  line", "operations"));
    let mut costliest = profile.lines.clone();
    costliest.sort_by_key(|line| Reverse(line.ops));
    for line in costliest.iter().take(LINES_SHOWN) {
        let text = code.lines().nth((line.line as usize).saturating_sub(1)).unwrap_or_default();
        let text: String = text.trim().chars().take(CHARACTERS_OF_A_LINE).collect();
        rows.push(format!(
            "{:>5.1}% {:>13} {:>5}  {text}",
            profile.percent(line.ops),
            line.ops,
            line.line
        ));
    }
    rows.join("\n")
}
