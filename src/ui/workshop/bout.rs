//! Playing the draft's turns, in the same order and with the same inputs as the server.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use futures::{
    StreamExt, TryStreamExt,
    stream::{self, LocalBoxStream},
};
use kob_protocol::{ErrorCode, Failure, TurnReport, WorkerBot};
use kob_rules::{
    Budget, Direction, Map, Memory, PerSeat, PositionLine, Reason, Record, Seat, Seed, TurnRequest,
    WallCount, fixture,
};

use super::rival::Brain;
use crate::{
    api::Reply,
    ui::{browser::cores, workers::Workers},
};

/// Each may hold about 100 MiB.
const MOST_WORKERS: usize = 8;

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

/// Some games of a series, on every core, each with the first brain's seat. They come in order, so
/// that no result depends on how many workers play.
pub async fn play_series(
    workers: Workers,
    brains: [Brain; 2],
    series: Seed,
    numbers: Range<u64>,
    budget: Budget,
) -> Reply<LocalBoxStream<'static, Reply<(Record, Seat)>>> {
    for brain in &brains {
        if let Brain::Worker(WorkerBot::Code(code)) = brain
            && workers.check(code.clone()).await?.is_some()
        {
            return Err(ErrorCode::BotDoesNotCompile.into());
        }
    }
    let (mut next, mut early) = (numbers.start, BTreeMap::new());
    let games = stream::iter(numbers).map(move |number| {
        let ((seed, seat), [first, second]) = (fixture(series, number), brains.clone());
        let game =
            play_out(workers, PerSeat::seen_from(seat, first, second), new_game(seed, budget));
        async move { Reply::Ok((number, (game.await?, seat))) }
    });
    let in_order = move |(number, game)| {
        early.insert(number, game);
        let due = std::iter::from_fn(|| early.remove(&next).inspect(|_| next += 1));
        stream::iter(due.map(Ok).collect::<Vec<_>>())
    };
    let games = games.buffer_unordered(cores().clamp(2, MOST_WORKERS));
    Ok(games.map_ok(in_order).try_flatten().boxed_local())
}

/// Plays a game to its end, one side after the other, so that it takes one core.
async fn play_out(workers: Workers, brains: PerSeat<Brain>, mut record: Record) -> Reply<Record> {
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
