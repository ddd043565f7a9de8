//! `kob replay`: a recorded game turn by turn, with what bots think of each position.

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Context;
use kob_rules::{Budget, Direction, Record, RecordedGame, Seat};

use super::{
    any_bot::{Decision, LimitFlags, LoadedBot, RunningBot},
    constant_flags::ConstantFlags,
    output::{LanguageFlag, printable},
    picture,
    record_files::{for_each_record, summary},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file of records, or - for stdin
    file: PathBuf,
    /// Which of its games
    #[arg(long, value_name = "N", default_value = "1")]
    game: NonZeroUsize,
    /// Count only the games that the bot lost
    #[arg(long)]
    losses: bool,
    /// Run this bot on each turn, and show its log
    #[arg(long, value_name = "BOT")]
    bot: Option<String>,
    /// Show where this bot would have moved differently
    #[arg(long, value_name = "BOT")]
    ask: Option<String>,
    /// The side to look from: A or B [default: the one named as --bot, or else the bot that is A in the first game]
    #[arg(long, value_name = "SEAT", value_parser = seat)]
    seat: Option<Seat>,
    /// Draw the board before each turn
    #[arg(long)]
    boards: bool,
    #[command(flatten)]
    constants: ConstantFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    language: LanguageFlag,
}

fn seat(text: &str) -> Result<Seat, &'static str> {
    let is_named = |seat: &Seat| format!("{seat:?}").eq_ignore_ascii_case(text);
    Seat::BOTH.into_iter().find(is_named).ok_or("write A or B")
}

pub fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    let load = |name| LoadedBot::load(name, arguments.language);
    let bot =
        arguments.bot.as_deref().map(|name| arguments.constants.apply(load(name)?)).transpose()?;
    let label = bot.as_ref().map(|bot| bot.label.clone());
    let bot = bot.map(|bot| bot.start(arguments.limits)).transpose()?;
    let asked =
        arguments.ask.as_deref().map(|name| load(name)?.start(arguments.limits)).transpose()?;

    let mut first_name = None;
    let (mut count, mut chosen) = (0, None);
    let exit_code = for_each_record(&arguments.file, |record, _, _| {
        let first_name = first_name.get_or_insert_with(|| record.names.a.clone());
        let seat = arguments
            .seat
            .unwrap_or_else(|| record.seat_of([label.as_deref(), first_name.as_deref()]));
        if !arguments.losses || record.is_lost_by(seat) {
            count += 1;
            if count == arguments.game.get() {
                chosen = Some((record, seat));
            }
        }
        Ok(())
    })?;
    if count == 0 && exit_code == ExitCode::FAILURE {
        return Ok(exit_code);
    }
    let (kind, number) = (if arguments.losses { "loss" } else { "game" }, arguments.game);
    let (record, seat) = chosen.with_context(|| {
        format!("there is no {kind} {number}: {} has {count}", arguments.file.display())
    })?;
    writeln!(
        io::stdout(),
        "Showing {kind} {number} of {count}, from {seat:?}'s side\n{}",
        summary(&record)
    )?;

    let follower = |bot| Follower { bot, game: RecordedGame::new(&record, seat) };
    let (mut bot, mut asked) = (bot.map(follower), asked.map(follower));
    // A turn that was forfeited has no moves, and is the one that its author most wants to see.
    let last = record.last_position();
    let turns = usize::from(last.turns_played()) + usize::from(last.loser().is_none());
    for played in 0..turns {
        let mut text = heading(&record, played, arguments.boards);
        let recorded = record.steps.get(played).map(|moves| moves[seat]);
        if let Some(bot) = &mut bot {
            let decision = bot.decide(arguments.limits.given_budget)?;
            text.extend(
                decision.notes.log.lines().map(|line| format!("    {}\n", printable(line))),
            );
            text += &bot.difference(&decision, recorded);
        }
        if let Some(asked) = &mut asked {
            let decision = asked.decide(arguments.limits.given_budget)?;
            text += &asked.difference(&decision, recorded);
        }
        write!(io::stdout(), "{text}")?;
    }
    write!(io::stdout(), "{}", picture::draw(&last))?;
    Ok(exit_code)
}

fn heading(record: &Record, played: usize, with_board: bool) -> String {
    let board =
        if with_board { picture::draw(&record.position_after(played)) } else { String::new() };
    let moves = match record.steps.get(played) {
        Some(moves) => format!("A {}, B {}", moves.a.name(), moves.b.name()),
        None => "not played".to_owned(),
    };
    format!("{board}Turn {}: {moves}\n", played + 1)
}

/// A bot that is asked each position of the record.
struct Follower<'a> {
    bot: RunningBot,
    game: RecordedGame<'a>,
}

impl Follower<'_> {
    fn decide(&mut self, budget: Option<Budget>) -> anyhow::Result<Decision> {
        let mut request = self.game.request().context("the game is over")?;
        request.budget = budget.unwrap_or(request.budget);
        let decision = self.bot.decide(&request)?;
        self.game.advance(decision.memory.clone());
        Ok(decision)
    }

    /// Empty if the bot chose the recorded move.
    fn difference(&self, decision: &Decision, recorded: Option<Direction>) -> String {
        let name = printable(&self.bot.name);
        match &decision.choice {
            Ok(way) if Some(*way) == recorded => String::new(),
            Ok(way) => format!("  * {name} would go {}\n", way.name()),
            Err(forfeit) => format!("  * {name} forfeits: {}\n", forfeit.explanation),
        }
    }
}
