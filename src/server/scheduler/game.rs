//! A game between two bots that nobody watches, as fast as the runner goes.

use std::time::Duration;

use crate::{
    protocol::{Budget, Failure, Memory, Player, TurnRequest},
    rules::{Map, PerSeat, PositionLine, Reason, Record, Seat, Seed, WallCount},
    sandbox::Code,
    server::{
        Runner,
        runner::{Lane, RunnerError},
        store::PlayedGame,
    },
};

#[derive(Clone)]
pub struct Side {
    pub player: Player,
    pub code: Code,
}

/// The sides think one after the other, so that a game takes one core.
pub async fn play(
    runner: &Runner,
    sides: PerSeat<Side>,
    seed: Seed,
    budget: Budget,
) -> Result<PlayedGame, RunnerError> {
    let map = Map::generate(seed, WallCount::STANDARD);
    let mut record = Record { seed: Some(seed), budget: Some(budget.ops()), ..Record::new(map) };
    let mut memories = PerSeat::<Memory>::default();
    let (mut failures, mut cpu) =
        (PerSeat::<Option<Failure>>::default(), PerSeat::<Duration>::default());
    while record.reason.is_none() {
        let mut choices = PerSeat::from_fn(|_| Err(Reason::Aborted));
        for seat in Seat::BOTH {
            let (line, memory) =
                (PositionLine::new(&record, seat), std::mem::take(&mut memories[seat]));
            let request = TurnRequest { line, seed, budget, memory };
            let (report, took) =
                runner.play(Lane::Scheduled, sides[seat].code.clone(), request).await?;
            choices[seat] = report.choice.map_err(|why| failures[seat].insert(why).reason());
            memories[seat] = report.memory;
            cpu[seat] += took;
        }
        record.play_turn(choices);
    }
    Ok(PlayedGame { record, players: sides.map(|side| side.player), failures, cpu })
}
