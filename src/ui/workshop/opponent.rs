//! Who the draft plays against, and where that bot runs.

use kob_protocol::{BotId, BotSource, ErrorCode, Failure, House, WorkerBot};
use kob_rules::{Answer, Memory, Reason, TurnRequest};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::debug::Debugger;
use crate::{
    api::{
        Reply,
        bots::get_bot,
        workshop::{get_version, spar},
    },
    ui::workers::Workers,
};

/// The opponent as the author selects it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum WorkshopOpponent {
    House(House),
    /// With no version, the one that plays now.
    Bot(BotId, Option<i32>),
    /// The code that the lesson on show starts from.
    Starter,
    /// The code that the author has kept to compare with.
    Kept,
    /// The author, steering by hand.
    Human,
}

/// A bot that is ready to be asked for moves.
#[derive(Clone, PartialEq)]
pub enum LoadedBot {
    InWorker(WorkerBot),
    /// It is remote, or its code is private, so the server runs each of its turns.
    OnServer(BotId),
}

impl WorkshopOpponent {
    /// Fetches the bot's code, if the viewer may read it. `None` for a person.
    pub async fn load(self, debugger: Debugger) -> Reply<Option<LoadedBot>> {
        let code = match self {
            Self::Human => return Ok(None),
            Self::House(house) => return Ok(Some(LoadedBot::InWorker(WorkerBot::House(house)))),
            Self::Starter => debugger.starter.get_value().to_string(),
            Self::Kept => debugger.kept.get_untracked().ok_or(ErrorCode::NotFound)?.to_string(),
            Self::Bot(id, Some(version)) => get_version(id, version).await?.code,
            Self::Bot(id, None) => match get_bot(id).await {
                Err(error) if error.code == ErrorCode::NotYourBot => {
                    return Ok(Some(LoadedBot::OnServer(id)));
                }
                readable => readable?.code,
            },
        };
        Ok(Some(match BotSource::of(&code) {
            BotSource::Remote(id) => LoadedBot::OnServer(id),
            BotSource::Rhai | BotSource::Module(_) => {
                LoadedBot::InWorker(WorkerBot::Code(code.into()))
            }
        }))
    }
}

impl LoadedBot {
    pub async fn compiles(&self, workers: Workers) -> Reply<bool> {
        let Self::InWorker(WorkerBot::Code(code)) = self else { return Ok(true) };
        Ok(workers.check(code.clone()).await?.is_none())
    }

    /// Runs one turn. A forfeit comes with its cause, unless the bot is private.
    pub async fn answer(
        &self,
        workers: Workers,
        request: TurnRequest,
    ) -> Reply<(Answer, Option<Failure>)> {
        match self {
            Self::InWorker(bot) => {
                let report = workers.play(bot.clone(), request).await?.report;
                Ok((report.answer(), report.choice.err()))
            }
            Self::OnServer(id) => {
                let TurnRequest { line, seed, memory, .. } = request;
                let reply = spar(*id, line.to_string(), seed, memory.0).await?;
                let choice = reply.direction.ok_or(reply.forfeit.unwrap_or(Reason::BotError));
                Ok((Answer { choice, memory: Memory(reply.memory) }, None))
            }
        }
    }
}
