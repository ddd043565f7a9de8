//! The counts of sockets and games that the admin page and the metrics show.

use kob_protocol::Activity;
use kob_store::NodeId;
use serde::{Deserialize, Serialize};

use super::{Live, lobby::LobbyEntry};
use crate::common::ServerResult;

/// A node's own counts, which it leaves in the lobby for the other nodes to add up.
#[derive(Clone, Serialize, Deserialize)]
pub struct ActivityReport(pub Activity);

impl LobbyEntry for ActivityReport {
    const KIND: &'static str = "report";
    type Key = NodeId;
}

impl Live {
    /// Of this node alone, so it needs no database.
    pub(crate) fn activity(&self) -> Activity {
        let turns = self.config().runner.load();
        let activity = self.connections().activity(self.node());
        Activity { running_turns: turns.holding, waiting_turns: turns.waiting, ..activity }
    }

    pub(crate) async fn activity_of_all_nodes(&self) -> ServerResult<Activity> {
        let reports = self.lobby().read().await?.all::<ActivityReport>().await?;
        let others = reports.into_iter().filter(|&(node, _)| node != self.node());
        Ok(others.fold(self.activity(), |sum, (_, ActivityReport(activity))| sum + activity))
    }
}
