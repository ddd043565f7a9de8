//! Who the draft plays against, and where that one does its thinking.

use kob_protocol::{BotId, ErrorCode, Failure, House, WorkerBot};
use kob_rules::{Direction, Memory, Reason, TurnRequest};

use crate::{
    api::{
        Reply,
        bots::get_bot,
        workshop::{get_version, spar},
    },
    ui::workers::Workers,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Rival {
    House(House),
    /// With no version, the one that plays now.
    Bot(BotId, Option<i32>),
    Hand,
}

#[derive(Clone, PartialEq)]
pub enum Brain {
    Worker(WorkerBot),
    /// Its code is private.
    Server(BotId),
}

pub struct Answer {
    pub choice: Result<Direction, Reason>,
    /// The server does not tell why a private bot failed.
    pub failure: Option<Failure>,
    pub memory: Memory,
}

impl Rival {
    /// `None` for a person.
    pub async fn brain(self) -> Reply<Option<Brain>> {
        let code = match self {
            Self::Hand => return Ok(None),
            Self::House(house) => return Ok(Some(Brain::Worker(WorkerBot::House(house)))),
            Self::Bot(id, Some(version)) => get_version(id, version).await?.code,
            Self::Bot(id, None) => match get_bot(id).await {
                Err(error) if error.code == ErrorCode::NotYourBot => {
                    return Ok(Some(Brain::Server(id)));
                }
                readable => readable?.code,
            },
        };
        Ok(Some(Brain::Worker(WorkerBot::Code(code.into()))))
    }
}

impl Brain {
    pub async fn answer(&self, workers: Workers, request: TurnRequest) -> Reply<Answer> {
        Ok(match self {
            Self::Worker(bot) => {
                let report = workers.play(bot.clone(), request).await?.report;
                let choice = report.choice.as_ref().copied().map_err(Failure::reason);
                Answer { choice, failure: report.choice.err(), memory: report.memory }
            }
            Self::Server(id) => {
                let TurnRequest { line, seed, memory, .. } = request;
                let reply = spar(*id, line.to_string(), seed, memory.0).await?;
                let choice = reply.direction.ok_or(reply.forfeit.unwrap_or(Reason::BotError));
                Answer { choice, failure: None, memory: Memory(reply.memory) }
            }
        })
    }
}
