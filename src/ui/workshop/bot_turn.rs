//! One turn of the bot that is being written.

use std::sync::Arc;

use kob_protocol::{Failure, TurnReport, WorkerBot};
use kob_rules::{Choice, TurnRequest};

use crate::{api::Reply, ui::workers::Workers};

/// What the bot did, with all that is needed to run the turn again.
pub struct BotTurn {
    pub code: Arc<str>,
    pub request: TurnRequest,
    pub report: TurnReport,
    pub ms: f64,
}

impl BotTurn {
    pub async fn run(workers: Workers, code: Arc<str>, request: TurnRequest) -> Reply<Self> {
        let timed = workers.play(WorkerBot::Code(code.clone()), request.clone()).await?;
        Ok(Self { code, request, report: timed.report, ms: timed.ms })
    }

    /// How many turns were played before this one.
    pub fn index(&self) -> usize {
        self.request.line.steps.len()
    }

    pub fn choice(&self) -> Choice {
        self.report.choice.as_ref().copied().map_err(Failure::reason)
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.report.choice.as_ref().err()
    }
}
