//! Receives what other nodes say about a person. A node subscribes for as long as it has a socket
//! of theirs, so NATS also knows whether they are connected anywhere.

use super::bus::{Bus, Subject};
use crate::{
    access::Who,
    live::{Live, coordinator::Notice},
};

pub async fn listen(live: Live, bus: Bus, who: Who) {
    let Ok(mut notices) = bus.subscribe(Subject::Person(who)).await else { return };
    while let Some((notice, sender)) = notices.next().await {
        match notice {
            // If this fails, the next sync with the lobby makes up for it.
            Notice::StateChanged => _ = live.refresh(vec![who]).await,
            Notice::Tell(message) => live.connections().tell(who, &message),
            Notice::CloseSockets => live.connections().close_sockets(who),
            Notice::SessionEnded(id) => live.connections().close_sockets_of_session(who, id),
            Notice::AreTheyThere => bus.reply(&sender, &true).await,
        }
    }
}
