//! What a node does now and then, so that a lost notice costs only a moment.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use kob_protocol::Activity;
use kob_store::NodeId;
use serde::{Deserialize, Serialize};
use tokio::time::sleep;

use super::{Arena, plan::Plan, seating::Venue};
use crate::{
    common::ServerResult,
    live::lobby::{Entry, Moment},
};

const IN_A_CLUSTER: Duration = Duration::from_secs(1);
/// It loses no notices, so there is only what has expired to see to.
const ALONE: Duration = Duration::from_secs(60);

/// A node's share of what the admin page shows.
#[derive(Serialize, Deserialize)]
struct Report(Activity);

impl Entry for Report {
    const KIND: &'static str = "report";
    type Key = NodeId;

    fn expires_at(&self) -> Moment {
        Moment::now() + 3 * IN_A_CLUSTER
    }
}

pub async fn make_rounds(arena: Arena) {
    loop {
        sleep(if arena.0.bus.is_some() { IN_A_CLUSTER } else { ALONE }).await;
        _ = arena.catch_up().await;
        _ = arena.tidy_and_report().await;
    }
}

impl Arena {
    /// Of this node alone, so it needs no database.
    pub fn activity(&self) -> Activity {
        let (running_turns, waiting_turns) = self.0.runner.load();
        Activity { running_turns, waiting_turns, ..self.room().activity(self) }
    }

    pub async fn activity_of_all_nodes(&self) -> ServerResult<Activity> {
        let reports = self.0.lobby.read().await?.all::<Report>().await?;
        let others = reports.into_iter().filter(|&(node, _)| node != self.0.node);
        Ok(others.fold(self.activity(), |sum, (_, Report(activity))| sum + activity))
    }

    async fn catch_up(&self) -> ServerResult<()> {
        let entries = self.0.lobby.read().await?;
        let mut plans: HashMap<_, _> = entries.all::<Plan>().await?.into_iter().collect();
        let listed: HashSet<_> = entries.all::<Venue>().await?.iter().map(|(id, _)| *id).collect();
        let mut room = self.room();
        for who in room.people().collect::<Vec<_>>() {
            room.show(self, who, plans.remove(&who));
        }
        // The others have taken this node for dead, and ended these games.
        let written_off =
            room.own_tables(self).filter(|table| !listed.contains(&table.venue.table));
        written_off.for_each(|table| table.abort());
        Ok(())
    }

    async fn tidy_and_report(&self) -> ServerResult<()> {
        let mut entries = self.0.lobby.edit().await?;
        entries.remove_expired().await?;
        entries.put(&self.0.node, &Report(self.activity())).await?;
        entries.commit().await.map(drop)
    }
}
