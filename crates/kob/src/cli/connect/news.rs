//! What the terminal shows of a connected bot's games.

use std::io::{self, Write};

use kob_protocol::{RemoteGame, RemoteResult, ToRemoteBot};
use kob_rules::{Reason, Seat};

use crate::cli::output::printable;

pub fn show(message: &ToRemoteBot, address: &str) -> io::Result<()> {
    let against = |game: &RemoteGame| {
        let colour = if game.seat == Seat::A { "blue" } else { "red" };
        format!("as {colour} against {}", game.opponent.as_deref().unwrap_or("an unnamed player"))
    };
    let link = |game: &RemoteGame| {
        game.game.map(|id| format!(": {address}/games/{id}")).unwrap_or_default()
    };
    let line = match message {
        ToRemoteBot::Ready { bot, title, turn_ms } => {
            let seconds = *turn_ms as f64 / 1000.0;
            format!(
                "{title} is online at {address}/bots/{bot}, with {seconds} s a turn. Ctrl+C takes it offline."
            )
        }
        ToRemoteBot::Start(game) => format!("Playing {}{}", against(game), link(game)),
        ToRemoteBot::End { game, result, reason, turns } => {
            let verb = match result {
                Some(RemoteResult::Win) => "Won",
                Some(RemoteResult::Draw) => "Drew",
                Some(RemoteResult::Loss) => "Lost",
                None => "No result",
            };
            format!("{verb} {}, by {} on turn {turns}{}", against(game), cause(*reason), link(game))
        }
        ToRemoteBot::Turn { .. } | ToRemoteBot::Error(_) | ToRemoteBot::Unknown => return Ok(()),
    };
    writeln!(io::stdout(), "{}", printable(&line).replace('\n', " "))
}

fn cause(reason: Reason) -> &'static str {
    match reason {
        Reason::Crash => "a crash",
        Reason::Timeout => "a timeout",
        Reason::Resign => "a resignation",
        Reason::BotError | Reason::BotBudget | Reason::BotTime | Reason::BotMemory => "a forfeit",
        Reason::Aborted => "a fault of the site's",
    }
}
