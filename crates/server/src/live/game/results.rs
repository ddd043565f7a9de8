//! Storing a game's result, and telling it to someone who missed it.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use kob_protocol::{ErrorCode, FromServer, GameEnd, GameId, GameState};
use kob_rules::{Outcome, PerSeat, Reason, Record};
use tokio::time::{Instant, sleep};

use super::journal::{Checkpoint, Claim};
use crate::{
    access::policy,
    common::{ServerResult, require},
    live::{
        Client, Live,
        lobby::{Command, GameKey, Hosting},
        lobby_store::Selection,
    },
};

/// The ends of games that could not be written, because the database was down.
#[derive(Default)]
pub struct Debts(Mutex<HashMap<GameKey, Debt>>);

#[derive(Clone)]
enum Debt {
    /// Its players have been told that it was aborted.
    Abort { hosting: Hosting, game: GameId, record: Record },
    /// Only the lobby has yet to hear.
    Report(Command),
}

impl Debts {
    pub fn has(&self, key: GameKey) -> bool {
        self.lock().contains_key(&key)
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<GameKey, Debt>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Live {
    /// Repeats a write until it works, or until `patience` has passed.
    pub(super) async fn persist<T, F: Future<Output = ServerResult<T>>>(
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

    /// A result that cannot be stored did not happen: the game is then announced as aborted.
    pub(super) async fn store_result(
        &self,
        hosting: Hosting,
        game: GameId,
        checkpoint: &Checkpoint,
    ) -> GameEnd {
        let record = checkpoint.game.record_without_secrets();
        let finish =
            || async { Ok(self.store().finish_game(game, &record, &checkpoint.failures).await?) };
        let Ok(end) = self.persist(self.timings().result_patience, finish).await else {
            return self.owe_abort(hosting, game, checkpoint);
        };
        self.report(hosting, ended(hosting, &end)).await;
        end
    }

    pub(super) fn owe_abort(
        &self,
        hosting: Hosting,
        game: GameId,
        checkpoint: &Checkpoint,
    ) -> GameEnd {
        let mut record = checkpoint.game.record_without_secrets();
        record.finish(Outcome::ABORTED);
        self.debts().lock().insert(hosting.key, Debt::Abort { hosting, game, record });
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
        self.report(hosting, Command::Ended { hosting, is_aborted }).await;
        Ok(())
    }

    /// Tells the lobby that a game is over or off, now or when the database is back.
    pub(super) async fn report(&self, hosting: Hosting, command: Command) {
        let outcome = self.change(command.clone()).await;
        if outcome.is_err_and(|error| error.code() != ErrorCode::GameNotLive) {
            self.debts().lock().insert(hosting.key, Debt::Report(command));
        }
    }

    /// Until this has worked, the lobby takes the players of those games to be playing.
    pub(crate) async fn pay_debts(&self) -> ServerResult<()> {
        let debts = self.debts().lock().clone();
        for (key, debt) in debts {
            match self.pay(debt).await {
                Err(error) if error.code() != ErrorCode::GameNotLive => return Err(error),
                _ => self.debts().lock().remove(&key),
            };
        }
        Ok(())
    }

    async fn pay(&self, debt: Debt) -> ServerResult<()> {
        let report = match debt {
            Debt::Report(command) => command,
            Debt::Abort { hosting, game, record } => {
                let claim = self.journal().claim(hosting).await?;
                require(matches!(claim, Claim::Granted(_)), ErrorCode::GameNotLive)?;
                let end = self.store().finish_game(game, &record, &PerSeat::default()).await?;
                ended(hosting, &end)
            }
        };
        self.change(report).await
    }

    /// Sends a stored game and its end. `may_read` says whether the client may read the site's games.
    /// Someone who has just played this one, such as a guest, gets it anyway.
    pub(crate) async fn send_finished_game(
        &self,
        client: &Client,
        game: GameId,
        may_read: ServerResult<()>,
    ) -> ServerResult<()> {
        let stored = self.store().game(game).await?;
        if stored.as_ref().is_some_and(|stored| stored.record.reason == Some(Reason::Aborted)) {
            client.send(&FromServer::End(Box::new(GameEnd::aborted(game))));
            return Ok(());
        }
        let lobby = self.lobby().read(Selection::default().and_recent_game(game)).await?;
        let recent = lobby.recent_games.get(&game);
        let recent_seat = recent.and_then(|recent| recent.setup.seat_of(client.who()));
        if recent_seat.is_none() {
            may_read?;
        }
        let stored = stored.ok_or(ErrorCode::NotFound)?;
        // The record holds the seed, which is a secret until the game is over.
        require(stored.record.reason.is_some(), ErrorCode::StillPlaying)?;
        let user = client.user();
        let seat = recent_seat
            .or(stored.players.seat_where(|player| user.is_some() && player.user == user));
        let failures = policy::visible_failures(user, stored.players.as_ref(), &stored.failures);
        let end = GameEnd::of(game, &stored.record, stored.ratings, failures);
        let state =
            GameState::new(game, seat, stored.record, stored.players, stored.ratings.is_some());
        client.send(&FromServer::Game(Box::new(state)));
        client.send(&FromServer::End(Box::new(end)));
        Ok(())
    }
}

fn ended(hosting: Hosting, end: &GameEnd) -> Command {
    Command::Ended { hosting, is_aborted: end.reason == Reason::Aborted }
}
