//! Storing a game's result, and freeing its players.

use std::time::Duration;

use kob_protocol::{ErrorCode, GameEnd, GameId};
use kob_rules::{Match, Outcome, PerSeat, Reason, Record};
use tokio::time::{Instant, sleep};

use super::{
    journal::{Checkpoint, Saved},
    pending_ends::PendingEnd,
};
use crate::{
    common::ServerResult,
    live::{
        Live,
        lobby::{Command, Hosting},
    },
};

impl Live {
    /// Repeats a write until it works, or until `patience` has passed.
    pub(super) async fn keep_trying<T, F: Future<Output = ServerResult<T>>>(
        &self,
        patience: Duration,
        write: impl Fn() -> F,
    ) -> ServerResult<T> {
        let began_at = Instant::now();
        loop {
            match write().await {
                Err(_) if began_at.elapsed() < patience => sleep(self.timings().store_retry).await,
                outcome => return outcome,
            }
        }
    }

    /// For an outcome that is in the journal. If it cannot be stored, the game is aborted, but only once
    /// the journal says so too: otherwise the next host would store a result after all.
    pub(super) async fn store_result(
        &self,
        hosting: Hosting,
        game: GameId,
        checkpoint: &Checkpoint,
    ) -> GameEnd {
        let record = checkpoint.game.record_without_secrets();
        let finish =
            || async { Ok(self.store().finish_game(game, &record, &checkpoint.failures).await?) };
        loop {
            if let Ok(end) = self.keep_trying(self.timings().result_patience, finish).await {
                let is_aborted = end.reason == Reason::Aborted;
                self.tell_lobby(hosting, Command::Ended { hosting, is_aborted }).await;
                return end;
            }
            let aborted = Match::resume(as_aborted(&record), PerSeat::default());
            let aborted = Checkpoint { game: aborted, failures: PerSeat::default() };
            if self.journal().save(hosting, &aborted).await == Ok(Saved::Yes) {
                return self.abort_later(hosting, game, checkpoint);
            }
        }
    }

    /// Gives the end that its players are told now.
    pub(super) fn abort_later(
        &self,
        hosting: Hosting,
        game: GameId,
        checkpoint: &Checkpoint,
    ) -> GameEnd {
        let record = as_aborted(&checkpoint.game.record_without_secrets());
        self.pending_ends().add(hosting.key, PendingEnd::Abort { hosting, game, record });
        GameEnd::aborted(game)
    }

    /// Aborts a game, unless it has a result already, and frees its players.
    pub(super) async fn close_unplayable_game(
        &self,
        hosting: Hosting,
        game: GameId,
    ) -> ServerResult<()> {
        self.store().abort_games(&[game]).await?;
        let stored = self.store().game(game).await?;
        let is_aborted = stored.is_none_or(|stored| stored.record.reason == Some(Reason::Aborted));
        self.tell_lobby(hosting, Command::Ended { hosting, is_aborted }).await;
        Ok(())
    }

    /// Tells the lobby that a game is over or off, now or when the database is back.
    pub(super) async fn tell_lobby(&self, hosting: Hosting, command: Command) {
        let outcome = self.change(command.clone()).await;
        if outcome.is_err_and(|error| error.code() != ErrorCode::GameNotLive) {
            self.pending_ends().add(hosting.key, PendingEnd::Lobby(command));
        }
    }
}

fn as_aborted(record: &Record) -> Record {
    let mut record = record.clone();
    record.finish(Outcome::ABORTED);
    record
}
