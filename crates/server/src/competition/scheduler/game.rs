//! A game between two bots that nobody watches, as fast as the runner goes.

use std::time::Duration;

use kob_protocol::Player;
use kob_rules::{Budget, Match, PerSeat, Seed, WallCount};
use kob_sandbox::Code;
use kob_store::PlayedGame;

use crate::runner::{Lane, Runner, RunnerError};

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
    let mut game = Match::new(seed, WallCount::STANDARD, budget);
    let mut failures = PerSeat::default();
    let mut cpu = PerSeat::<Duration>::default();
    while let Some(request) = game.next_request() {
        let seat = request.line.seat;
        let (report, took) =
            runner.play(Lane::Scheduled, sides[seat].code.clone(), request).await?;
        game.report_and_play(seat, report.answer());
        failures[seat] = report.choice.err();
        cpu[seat] += took;
    }
    let players = sides.map(|side| side.player);
    Ok(PlayedGame { record: game.into_record(), players, failures, cpu })
}
