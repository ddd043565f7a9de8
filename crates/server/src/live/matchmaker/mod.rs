//! Applies the pairing rule to the queue. It only proposes pairs: a node then starts the game if
//! both are still waiting, under the lobby's lock. So nobody is matched twice, even by two matchmakers.

mod pairing;

use tokio::{sync::Notify, time::timeout};

use self::pairing::Waiter;
pub use self::pairing::rating_range;
use super::{
    lobby::QueueTicket,
    lobby_store::{Label, LobbyStore, Selection},
};
use crate::{
    access::Who,
    common::{ServerResult, Timings},
};

pub type Pair = [Who; 2];

/// It never ends. While the queue is empty, it sleeps until `queue_changed` wakes it.
pub async fn run<F: Future<Output = ServerResult<()>>>(
    lobby: &LobbyStore,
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

async fn read_queue(lobby: &LobbyStore) -> ServerResult<Vec<(Who, Waiter)>> {
    let queued = lobby.read(Selection::labelled(Label::Queued)).await?;
    let waiter =
        |ticket: QueueTicket| Waiter { rating: ticket.rating, waited: ticket.since.elapsed() };
    Ok(queued.queue().map(|(who, ticket)| (who, waiter(ticket))).collect())
}
