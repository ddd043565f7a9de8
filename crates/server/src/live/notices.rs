//! What one node tells the others about a person. A node listens for as long as it has a socket of
//! theirs, so NATS also knows whether they are connected anywhere.

use std::time::Duration;

use kob_protocol::{FromServer, UserId};
use serde::{Deserialize, Serialize};

use super::Arena;
use crate::{
    access::Who,
    cluster::bus::{Bus, Subject},
    common::ServerResult,
};

/// For every node to be listening again after NATS has come back.
const SETTLING: Duration = Duration::from_secs(3);

#[derive(Serialize, Deserialize)]
pub enum Notice {
    PlanChanged,
    Tell(FromServer),
    CloseSockets,
    AreTheyThere,
}

pub async fn listen(arena: Arena, bus: Bus, who: Who) {
    let Ok(mut notices) = bus.listen(Subject::Person(who)).await else { return };
    while let Some((notice, sender)) = notices.next().await {
        match notice {
            Notice::PlanChanged => _ = arena.look_at_plan(who).await,
            Notice::Tell(message) => arena.room().tell(who, &message),
            Notice::CloseSockets => arena.room().close_sockets(who),
            Notice::AreTheyThere => bus.answer(&sender, &true).await,
        }
    }
}

impl Arena {
    /// Closes a user's sockets on every node. Only those that are still signed in can come back.
    pub async fn disconnect(&self, user: UserId) {
        let who = Who::User(user);
        self.room().close_sockets(who);
        self.notify(who, Notice::CloseSockets).await;
        // A challenge would outlive the sockets. The database has logged why, if this fails.
        _ = async {
            let mut desk = self.desk().await?;
            desk.clear_plans(who).await?;
            desk.commit().await
        }
        .await;
    }

    pub(super) async fn notify(&self, who: Who, notice: Notice) {
        if let Some(bus) = &self.0.bus {
            _ = bus.send(Subject::Person(who), &notice).await;
        }
    }

    /// A person has the benefit of any doubt.
    pub(super) async fn is_connected_anywhere(&self, who: Who) -> bool {
        let is_here = self.room().is_connected(who);
        let Some(bus) = self.0.bus.as_ref().filter(|_| !is_here) else { return is_here };
        let answer = bus.ask(Subject::Person(who), &Notice::AreTheyThere).await;
        answer != Ok(false) || bus.was_cut_within(SETTLING)
    }

    async fn look_at_plan(&self, who: Who) -> ServerResult<()> {
        let entries = self.0.lobby.read().await?;
        let plan = entries.get(&who).await?;
        self.room().show(self, who, plan);
        Ok(())
    }
}
