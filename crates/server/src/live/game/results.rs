//! Storing a game's result, and telling it to someone who missed it.

use kob_protocol::{ErrorCode, Failure, FromServer, GameEnd, GameId, GameState};
use kob_rules::{Outcome, PerSeat, Reason, Record};
use tokio::time::sleep;

use crate::{
    access::policy,
    common::{ServerResult, require},
    live::{Client, Live},
};

const STORE_ATTEMPTS: u32 = 3;

impl Live {
    /// A result that cannot be stored did not happen: the game is then announced as aborted.
    pub(super) async fn store_result(
        &self,
        game: GameId,
        mut record: Record,
        failures: &PerSeat<Option<Failure>>,
    ) -> GameEnd {
        for attempt in 1..=STORE_ATTEMPTS {
            match self.store().finish_game(game, &record, failures).await {
                Ok(end) => return end,
                Err(_) => sleep(self.timings().store_retry * attempt).await,
            }
        }
        record.finish(Outcome::ABORTED);
        let store = self.store().clone();
        let pause = self.timings().abort_retry;
        tokio::spawn(async move {
            // Otherwise it would be taken for a live game until the next restart.
            while store.finish_game(game, &record, &PerSeat::default()).await.is_err() {
                sleep(pause).await;
            }
        });
        GameEnd::aborted(game)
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
        let recent = self.recent_setup(game).await?;
        let recent_seat = recent.and_then(|setup| setup.seat_of(client.who()));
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
