//! The messages that follow `state`. They give the details of a wait, and are all that a program
//! needs, so one that knows nothing of `state` works.

use std::time::Duration;

use kob_protocol::{FromServer, GameEnd, LobbyState, RematchState};
use tokio::time::sleep;

use crate::{
    access::Who,
    common::Timings,
    live::{
        Live,
        lobby::{PersonView, PlayerState, Timestamp},
        matchmaker::rating_range,
    },
};

/// What the person is waiting for, or has been offered. A game's task speaks for its own wait.
pub fn wait(view: &PersonView, timings: &Timings) -> Option<FromServer> {
    match view.state()? {
        PlayerState::Queued(ticket) => Some(queued(ticket.since, timings)),
        PlayerState::OfferingLink(link) => Some(FromServer::Challenge(link.view(true))),
        PlayerState::Seated(_) => None,
        PlayerState::AtResult(result) => {
            let seat = match result.rematch {
                RematchState::Offering => result.seat,
                RematchState::Offered => result.seat.other(),
                RematchState::Open | RematchState::Closed => return None,
            };
            Some(FromServer::Rematch { game: result.game, seat })
        }
    }
}

/// `idle`, if a wait has ended without a game.
pub fn end_of_wait(before: &LobbyState, after: &LobbyState) -> Option<FromServer> {
    let is_offering = |state: &LobbyState| {
        matches!(state, LobbyState::AtResult { rematch: RematchState::Offering, .. })
    };
    let has_no_game = match after {
        LobbyState::Idle => true,
        LobbyState::AtResult { game, .. } => before.game() == Some(*game) && !is_offering(after),
        _ => false,
    };
    let was_waiting = before.awaits_a_game() || is_offering(before);
    (was_waiting && has_no_game).then_some(FromServer::Idle)
}

/// The `end` of a game that was aborted while the person had no socket.
pub fn untold_end(view: &PersonView) -> Option<FromServer> {
    let PlayerState::AtResult(result) = view.state()? else { return None };
    result.is_untold.then(|| FromServer::End(Box::new(GameEnd::aborted(result.game))))
}

/// Tells a queued person their rating range each time that it widens.
pub async fn report_range(live: Live, who: Who, since: Timestamp) {
    let step = live.timings().range_step;
    loop {
        let into_step = since.elapsed().as_micros() % step.as_micros();
        sleep(step - Duration::from_micros(into_step as u64)).await;
        live.connections().repeat_wait(&live, who);
    }
}

fn queued(since: Timestamp, timings: &Timings) -> FromServer {
    let waited = since.elapsed();
    let range = rating_range(waited, timings.range_step);
    FromServer::Queued { waited_ms: waited.as_millis() as u64, range }
}
