//! Applies the pairing rule to the queue. It only proposes pairs: a node then starts the game if
//! both are still waiting, under the lobby's lock. So nobody is matched twice, even by two matchmakers.

mod pairing;

use serde::{Deserialize, Serialize};
use tokio::{sync::Notify, time::timeout};

use self::pairing::Waiter;
pub use self::pairing::rating_range;
use super::lobby::{Lobby, LobbyEntry, Timestamp};
use crate::{
    access::Who,
    common::{ServerResult, Timings},
};

/// A place in the queue.
#[derive(Clone, Serialize, Deserialize)]
pub struct QueueTicket {
    pub rating: i32,
    pub since: Timestamp,
}

impl LobbyEntry for QueueTicket {
    const KIND: &'static str = "ticket";
    type Key = Who;
}

pub type Pair = [Who; 2];

/// It never ends. While the queue is empty, it sleeps until `queue_changed` wakes it.
pub async fn run<F: Future<Output = ServerResult<()>>>(
    lobby: &Lobby,
    queue_changed: &Notify,
    timings: &Timings,
    propose: impl Fn(Pair) -> F,
) {
    loop {
        let queue = read_queue(lobby).await;
        if queue.as_ref().is_ok_and(Vec::is_empty) {
            queue_changed.notified().await;
            continue;
        }
        let (people, waiters): (Vec<_>, Vec<_>) = queue.unwrap_or_default().into_iter().unzip();
        for (first, second) in pairing::pair(&waiters, timings.range_step) {
            // If this fails they are still in the queue, and are proposed again.
            _ = propose([people[first], people[second]]).await;
        }
        _ = timeout(timings.matchmaker_tick, queue_changed.notified()).await;
    }
}

async fn read_queue(lobby: &Lobby) -> ServerResult<Vec<(Who, Waiter)>> {
    let tickets = lobby.read().await?.all::<QueueTicket>().await?;
    let waiter = |QueueTicket { rating, since }| Waiter { rating, waited: since.elapsed() };
    Ok(tickets.into_iter().map(|(who, ticket)| (who, waiter(ticket))).collect())
}
