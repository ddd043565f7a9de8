//! What the page and a web worker say to each other, as JSON.

use std::sync::Arc;

use kob_rules::{Blunder, Budget, Memory, Record, RecordError, Seed, TurnRequest};
use serde::{Deserialize, Serialize};

use crate::{ConstantSpan, Failure, House, OpsProfile, TurnReport};

#[derive(Serialize, Deserialize)]
pub struct WorkerRequest {
    pub bot: WorkerBot,
    /// `None` to compile the bot without running it.
    pub turn: Option<WorkerTurn>,
    /// With no turn, this asks for the checker's warnings.
    #[serde(default)]
    pub wants_warnings: bool,
    /// If it is set, it is done in place of compiling or playing.
    #[serde(default)]
    pub analysis: Option<WorkerAnalysis>,
}

impl WorkerRequest {
    /// One that only compiles the bot.
    pub fn about(bot: WorkerBot) -> Self {
        Self { bot, turn: None, wants_warnings: false, analysis: None }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WorkerAnalysis {
    /// Of the request's turn.
    Profile,
    Constants,
    /// It needs no bot.
    Blunders(Box<Record>),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WorkerBot {
    House(House),
    Code(Arc<str>),
}

#[derive(Serialize, Deserialize)]
pub struct WorkerTurn {
    /// A KOB position line.
    pub line: String,
    pub seed: Seed,
    pub budget: Budget,
    pub memory: Memory,
}

impl From<TurnRequest> for WorkerTurn {
    fn from(TurnRequest { line, seed, budget, memory }: TurnRequest) -> Self {
        Self { line: line.to_string(), seed, budget, memory }
    }
}

impl TryFrom<WorkerTurn> for TurnRequest {
    type Error = RecordError;

    fn try_from(
        WorkerTurn { line, seed, budget, memory }: WorkerTurn,
    ) -> Result<Self, RecordError> {
        Ok(Self { line: line.parse()?, seed, budget, memory })
    }
}

/// The variants without data are also sent, by name, by web/worker-loader.ts.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WorkerReply {
    /// The bundle has loaded, or what [`Self::Loading`] announced has.
    Ready,
    /// The request needs a module, and perhaps its runtime, which are being downloaded.
    Loading,
    /// The server no longer has that module.
    ModuleDeleted,
    Compiled(Option<Failure>),
    Warnings(Vec<Failure>),
    Profiled(Option<OpsProfile>),
    Constants(Vec<ConstantSpan>),
    Blunders(Vec<Blunder>),
    Played {
        report: TurnReport,
        /// How long the bot ran, by the wall clock.
        ms: f64,
        /// The worker holds memory that it cannot free, and should be replaced.
        #[serde(rename = "worn_out")]
        is_leaking: bool,
    },
    // After these, the worker is of no more use.
    Unavailable,
    OutOfMemory,
    OutOfStack,
    Panicked,
}
