//! Playing the draft's turns, in the same order and with the same inputs as the server.

use std::sync::Arc;

use super::rival::Brain;
use crate::{
    api::Reply,
    protocol::{Budget, Failure, Memory, TurnReport, TurnRequest, WorkerBot},
    rules::{Direction, Map, PerSeat, PositionLine, Reason, Record, Seat, Seed, WallCount},
    ui::workers::Workers,
};

/// One turn of the bot being written, with all that is needed to run it again.
pub struct Turn {
    pub code: Arc<str>,
    pub request: TurnRequest,
    pub report: TurnReport,
    pub ms: f64,
}

impl Turn {
    pub async fn think(workers: Workers, code: Arc<str>, request: TurnRequest) -> Reply<Self> {
        let thought = workers.play(WorkerBot::Code(code.clone()), request.clone()).await?;
        Ok(Self { code, request, report: thought.report, ms: thought.ms })
    }

    /// How many turns were played before this one.
    pub fn index(&self) -> usize {
        self.request.line.steps.len()
    }

    pub fn choice(&self) -> Result<Direction, Reason> {
        self.report.choice.as_ref().copied().map_err(Failure::reason)
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.report.choice.as_ref().err()
    }
}

pub fn new_game(seed: Seed, budget: Budget) -> Record {
    let map = Map::generate(seed, WallCount::STANDARD);
    Record { seed: Some(seed), budget: Some(budget.ops()), ..Record::new(map) }
}

/// The question to a seat, after the record's last step.
pub fn request(record: &Record, seat: Seat, memory: Memory) -> TurnRequest {
    TurnRequest {
        line: PositionLine::new(record, seat),
        seed: record.seed.unwrap_or_default(),
        budget: record.budget.and_then(|ops| ops.try_into().ok()).unwrap_or_default(),
        memory,
    }
}

/// Plays a game to its end, one side after the other, so that it takes one core.
pub async fn play_out(
    workers: Workers,
    brains: PerSeat<Brain>,
    mut record: Record,
) -> Reply<Record> {
    let mut memories = PerSeat::<Memory>::default();
    while record.reason.is_none() {
        let mut choices = PerSeat::from_fn(|_| Err(Reason::Aborted));
        for seat in Seat::BOTH {
            let asked = request(&record, seat, std::mem::take(&mut memories[seat]));
            let answer = brains[seat].answer(workers, asked).await?;
            (choices[seat], memories[seat]) = (answer.choice, answer.memory);
        }
        record.play_turn(choices);
    }
    Ok(record)
}
