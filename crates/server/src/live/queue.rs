//! The arena's side of the matchmaking queue.

use std::time::Duration;

use kob_protocol::ErrorCode;
use kob_rules::WallCount;
use tokio::time::sleep;

use super::{Arena, Entrant, desk::Desk, plan::Plan, seating::Pairing};
use crate::{
    access::Who,
    cluster::bus::Inbox,
    common::ServerResult,
    live::{
        lobby::{Entry, Moment},
        matchmaker::{Pair, Ticket},
    },
};

/// What a person in the queue will field. The matchmaker reads only their ticket.
impl Entry for Entrant {
    const KIND: &'static str = "entrant";
    type Key = Who;
}

impl Arena {
    /// Asking again changes the entrant and keeps the place.
    pub(super) async fn enqueue(&self, who: Who, entrant: Entrant) -> ServerResult<()> {
        let (mut desk, asked_at) = (self.desk().await?, Moment::now());
        desk.require_free(who).await?;
        let since = desk.entries.get::<Ticket>(&who).await?.map_or(asked_at, |ticket| ticket.since);
        desk.clear_plans(who).await?;
        let rating = entrant.player.rating.unwrap_or_default();
        desk.entries.put(&who, &Ticket { rating, since }).await?;
        desk.entries.put(&who, &entrant).await?;
        desk.set_plan(who, Some(Plan::Queued { since, asked_at })).await?;
        desk.commit().await?;
        self.0.queue_changed.ring();
        Ok(())
    }

    /// Starts a pair's game if both are still there and waiting. Else it is as if never proposed.
    pub(super) async fn seat_pair(self, pair: Pair) -> ServerResult<()> {
        for (who, opponent) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            let plan = self.0.lobby.read().await?.get::<Plan>(&who).await?;
            let Some(plan @ Plan::Queued { .. }) = plan else { return Ok(()) };
            // Their node may have died, and the command line tells no node of a ban.
            if !self.is_connected_anywhere(who).await || !self.is_fit(who, opponent).await? {
                return self.drop_plan(who, &plan).await;
            }
        }
        let mut desk = self.desk().await?;
        self.require_open()?;
        let [first, second] = [desk.entrant(pair[0]).await?, desk.entrant(pair[1]).await?];
        let Some((first, second)) = first.zip(second) else { return Ok(()) };
        let pairing = Pairing::in_random_seats(first, second, WallCount::STANDARD);
        desk.seat(Pairing { rated: true, ..pairing }).await?;
        desk.commit().await
    }

    /// For a person whose last socket here has closed. A challenge of their own stays.
    pub(super) async fn stop_waiting(self, who: Who, plan: Plan) -> ServerResult<()> {
        if plan.needs_a_socket() && !self.is_connected_anywhere(who).await {
            self.drop_plan(who, &plan).await?;
        }
        Ok(())
    }

    /// Unless they have made another meanwhile.
    async fn drop_plan(&self, who: Who, plan: &Plan) -> ServerResult<()> {
        let mut desk = self.desk().await?;
        if desk.plan(who).await?.as_ref() == Some(plan) {
            desk.clear_plans(who).await?;
        }
        desk.commit().await
    }

    async fn is_fit(&self, who: Who, opponent: Who) -> ServerResult<bool> {
        let entrant = self.0.lobby.read().await?.get::<Entrant>(&who).await?;
        let Some(entrant) = entrant else { return Ok(false) };
        match self.may_still_play(&entrant, opponent).await {
            Err(error) if error.code() == ErrorCode::BotPaused => Ok(false),
            answer => answer,
        }
    }
}

impl Desk<'_> {
    async fn entrant(&self, who: Who) -> ServerResult<Option<Entrant>> {
        self.entries.get(&who).await
    }
}

/// A pair that this node does not seat is proposed again, perhaps to another.
pub async fn seat_proposed(arena: Arena, mut pairs: Inbox<Pair>) {
    while let Some((pair, _)) = pairs.next().await {
        _ = arena.clone().seat_pair(pair).await;
    }
}

/// The range widens with each whole second of a wait.
pub async fn report_range(arena: Arena, who: Who, since: Moment, plan: Plan) {
    loop {
        sleep(Duration::from_secs(1) - Duration::new(0, since.elapsed().subsec_nanos())).await;
        let room = arena.room();
        let Some(news) = room.plan_shown(who).filter(|&shown| *shown == plan).and_then(Plan::news)
        else {
            return;
        };
        room.tell(who, &news);
    }
}
