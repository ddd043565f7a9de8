//! Joining the matchmaking queue, and starting the games that the matchmaker proposes.

use std::time::Duration;

use kob_protocol::ErrorCode;
use kob_rules::WallCount;
use tokio::time::sleep;

use super::{GameSetup, LobbyEntry, LobbyTransaction, Participant, PlayerState, Timestamp};
use crate::{
    access::Who,
    common::ServerResult,
    live::{
        Live,
        matchmaker::{Pair, QueueTicket},
    },
};

/// What a queued person will play with. It is kept apart from their ticket, so that the matchmaker
/// need not read bots' code.
impl LobbyEntry for Participant {
    const KIND: &'static str = "entrant";
    type Key = Who;
}

impl Live {
    /// Asking again changes the participant, and keeps the place in the queue.
    pub(crate) async fn enqueue(&self, who: Who, participant: Participant) -> ServerResult<()> {
        let mut transaction = self.begin().await?;
        let asked_at = Timestamp::now();
        transaction.require_free(who).await?;
        let ticket = transaction.entries.get::<QueueTicket>(&who).await?;
        let since = ticket.map_or(asked_at, |ticket| ticket.since);

        transaction.stop_waiting(who).await?;
        let rating = participant.player.rating.unwrap_or_default();
        transaction.entries.put(&who, &QueueTicket { rating, since }).await?;
        transaction.entries.put(&who, &participant).await?;
        transaction.set_state(who, Some(PlayerState::Queued { since, asked_at })).await?;
        transaction.commit().await?;
        self.coordinator().wake_matchmaker();
        Ok(())
    }

    /// Starts a pair's game if both are still connected and queued. Otherwise whoever can still
    /// play stays in the queue.
    pub(crate) async fn seat_pair(&self, [first, second]: Pair) -> ServerResult<()> {
        for (who, opponent) in [(first, second), (second, first)] {
            let Some(state @ PlayerState::Queued { .. }) = self.state_of(who).await? else {
                return Ok(());
            };
            // Their node may have died, and the command line tells no node of a ban.
            if !self.is_connected_anywhere(who).await || !self.is_eligible(who, opponent).await? {
                return self.stop_waiting_if_still(who, &state).await;
            }
        }
        let mut transaction = self.begin().await?;
        self.require_not_stopping()?;
        let first = transaction.entries.get::<Participant>(&first).await?;
        let second = transaction.entries.get::<Participant>(&second).await?;
        let (Some(first), Some(second)) = (first, second) else { return Ok(()) };
        let setup = GameSetup::in_random_seats(first, second, WallCount::STANDARD);
        transaction.seat(GameSetup { rated: true, ..setup }).await?;
        transaction.commit().await
    }

    /// Tells a queued person their rating range each time that it widens, until their state changes.
    pub(crate) async fn report_range(self, who: Who, since: Timestamp, state: PlayerState) {
        let step = self.timings().range_step;
        loop {
            let into_step = since.elapsed().as_micros() % step.as_micros();
            sleep(step - Duration::from_micros(into_step as u64)).await;
            let connections = self.connections();
            if connections.shown_state(who) != Some(&state) {
                return;
            }
            if let Some(message) = state.waiting_message(self.timings()) {
                connections.tell(who, &message);
            }
        }
    }

    async fn is_eligible(&self, who: Who, opponent: Who) -> ServerResult<bool> {
        let participant = self.lobby().read().await?.get::<Participant>(&who).await?;
        let Some(participant) = participant else { return Ok(false) };
        match self.may_still_play(&participant, opponent).await {
            Err(error) if error.code() == ErrorCode::BotPaused => Ok(false),
            answer => answer,
        }
    }
}

impl LobbyTransaction<'_> {
    pub(super) async fn leave_queue(&mut self, who: Who) -> ServerResult<()> {
        self.entries.remove::<QueueTicket>(&who).await?;
        self.entries.remove::<Participant>(&who).await
    }
}
