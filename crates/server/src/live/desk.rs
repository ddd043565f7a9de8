//! A change to people's plans. Nobody hears of it, and no table opens, until it is committed.

use std::collections::HashMap;

use kob_protocol::{ErrorCode, FromServer};

use super::{
    Arena, Entrant,
    notices::Notice,
    plan::Plan,
    seating::{Pairing, Venue},
};
use crate::{
    access::Who,
    common::{ServerResult, require},
    live::{lobby::Entries, matchmaker::Ticket},
};

pub struct Desk<'a> {
    pub arena: &'a Arena,
    pub entries: Entries,
    changed: HashMap<Who, Option<Plan>>,
    news: Vec<(Who, FromServer)>,
    pub table_to_open: Option<(Venue, Pairing)>,
}

impl Arena {
    pub(super) async fn desk(&self) -> ServerResult<Desk<'_>> {
        let (changed, news, table_to_open) = Default::default();
        Ok(Desk { arena: self, entries: self.0.lobby.edit().await?, changed, news, table_to_open })
    }
}

impl Desk<'_> {
    pub async fn plan(&self, who: Who) -> ServerResult<Option<Plan>> {
        self.entries.get(&who).await
    }

    pub async fn set_plan(&mut self, who: Who, plan: Option<Plan>) -> ServerResult<()> {
        match &plan {
            Some(plan) => self.entries.put(&who, plan).await?,
            None => self.entries.remove::<Plan>(&who).await?,
        }
        self.changed.insert(who, plan);
        Ok(())
    }

    /// Sends to every tab of a person, after the news of their plan.
    pub fn tell(&mut self, who: Who, message: FromServer) {
        self.news.push((who, message));
    }

    /// Whether a person may start on a new game.
    pub async fn require_free(&self, who: Who) -> ServerResult<()> {
        self.arena.require_open()?;
        require(!matches!(self.plan(who).await?, Some(Plan::Seated(_))), ErrorCode::AlreadyPlaying)
    }

    /// Drops all that a person was waiting for. A game is not affected.
    pub async fn clear_plans(&mut self, who: Who) -> ServerResult<()> {
        match self.plan(who).await? {
            Some(Plan::Queued { .. }) => {
                self.entries.remove::<Ticket>(&who).await?;
                self.entries.remove::<Entrant>(&who).await?;
            }
            Some(Plan::Challenging { view, .. }) => {
                self.withdraw_challenge(&view.challenge).await?
            }
            Some(Plan::Accepted { challenge, .. }) => self.withdraw_acceptance(&challenge).await?,
            Some(Plan::Seated(_) | Plan::Lost(_)) | None => return Ok(()),
        }
        self.set_plan(who, None).await
    }

    pub async fn commit(self) -> ServerResult<()> {
        let Self { arena, entries, changed, news, table_to_open } = self;
        let turn = entries.commit().await?;
        {
            let mut room = arena.room();
            if let Some((venue, pairing)) = table_to_open {
                room.open_table(arena, venue, pairing);
            }
            changed.iter().for_each(|(&who, plan)| room.show(arena, who, plan.clone()));
            news.iter().for_each(|(who, message)| room.tell(*who, message));
        }
        drop(turn);
        for who in changed.into_keys() {
            arena.notify(who, Notice::PlanChanged).await;
        }
        for (who, message) in news {
            arena.notify(who, Notice::Tell(message)).await;
        }
        Ok(())
    }
}
