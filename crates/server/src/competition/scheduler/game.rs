//! A game between two bots that nobody watches, as fast as the runner goes.

use std::time::Duration;

use kob_protocol::Player;
use kob_rules::{Budget, Match, PerSeat, Seed, WallCount};
use kob_sandbox::Code;
use kob_store::{PlayedGame, Store, StoreResult};
use tokio::time::sleep;

use crate::{
    common::ServerResult,
    runner::{Lane, Runner},
};

/// What a game's task needs to play the game and store it.
#[derive(Clone)]
pub struct ScheduledGamePlayer {
    pub store: Store,
    pub runner: Runner,
    pub budget: Budget,
    /// How long to wait after the runner or the database has failed.
    pub pause: Duration,
}

/// One of a game's two bots.
#[derive(Clone)]
pub struct Side {
    pub player: Player,
    pub code: Code,
}

impl ScheduledGamePlayer {
    /// The sides think one after the other, so that a game takes one core.
    pub async fn play(&self, sides: PerSeat<Side>, seed: Seed) -> ServerResult<PlayedGame> {
        self.play_match(sides, Match::new(seed, WallCount::STANDARD, self.budget)).await
    }

    pub async fn play_match(
        &self,
        sides: PerSeat<Side>,
        mut game: Match,
    ) -> ServerResult<PlayedGame> {
        let mut failures = PerSeat::default();
        let mut cpu = PerSeat::<Duration>::default();
        while let Some(request) = game.next_request() {
            let seat = request.line.seat;
            let code = sides[seat].code.clone();
            let (report, took) = self.runner.play(Lane::Scheduled, code, request).await?;
            game.report_and_play(seat, report.answer());
            failures[seat] = report.choice.err();
            cpu[seat] += took;
        }
        let players = sides.map(|side| side.player);
        Ok(PlayedGame { record: game.into_record(), players, failures, cpu })
    }

    /// A game is costly to play again, so its result waits for as long as the database is down.
    pub async fn retry_until_stored<F>(&self, store: impl Fn() -> F)
    where
        F: Future<Output = StoreResult<()>>,
    {
        while store().await.is_err() {
            sleep(self.pause).await;
        }
    }
}
