//! Applies the pairing rule to the queue. It only proposes: the arena seats a pair if both are
//! still waiting, under the lobby's lock. So nobody is matched twice, even by two matchmakers.

mod pairing;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use self::pairing::Waiter;
pub use self::pairing::range;
use super::lobby::{Entry, Lobby, Moment};
use crate::{access::Who, cluster::bus::Bell, common::ServerResult};

const TICK: Duration = Duration::from_millis(250);

/// A place in the queue.
#[derive(Serialize, Deserialize)]
pub struct Ticket {
    pub rating: i32,
    pub since: Moment,
}

impl Entry for Ticket {
    const KIND: &'static str = "ticket";
    type Key = Who;
}

pub type Pair = [Who; 2];

/// While the queue is empty it sleeps until the bell rings.
pub async fn pair_players<F: Future>(lobby: Lobby, bell: Bell, propose: impl Fn(Pair) -> F) {
    loop {
        let queue = queue(&lobby).await;
        let wait = if queue.as_ref().is_ok_and(Vec::is_empty) { Duration::MAX } else { TICK };
        let (people, waiters): (Vec<_>, Vec<_>) = queue.unwrap_or_default().into_iter().unzip();
        for (first, second) in pairing::pair(&waiters) {
            propose([people[first], people[second]]).await;
        }
        _ = timeout(wait, bell.rung()).await;
    }
}

async fn queue(lobby: &Lobby) -> ServerResult<Vec<(Who, Waiter)>> {
    let tickets = lobby.read().await?.all::<Ticket>().await?;
    let waiter = |Ticket { rating, since }| Waiter { rating, waited: since.elapsed() };
    Ok(tickets.into_iter().map(|(who, ticket)| (who, waiter(ticket))).collect())
}
