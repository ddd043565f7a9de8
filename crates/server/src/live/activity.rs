//! The counts of sockets and games that the admin page and the metrics show.

use std::collections::HashMap;

use kob_protocol::Activity;
use kob_store::{LobbyRow, LobbyRows, NodeId};

use super::{Live, lobby::Timestamp};
use crate::common::{ServerResult, internal};

/// The kind of the rows in which each node of a cluster leaves its counts for the others to add up.
const REPORT: &str = "report";

impl Live {
    /// Of this node alone, so it needs no database.
    pub(crate) fn activity(&self) -> Activity {
        let turns = self.config().runner.load();
        let activity = self.connections().activity();
        Activity { running_turns: turns.holding, waiting_turns: turns.waiting, ..activity }
    }

    pub(crate) async fn activity_of_all_nodes(&self) -> ServerResult<Activity> {
        let other_nodes = self.coordinator().other_nodes().await?;
        let reports = read_reports(&self.store().read_lobby().await?).await?;
        let others = other_nodes.iter().filter_map(|node| reports.get(node).copied());
        Ok(others.fold(self.activity(), |sum, activity| sum + activity))
    }

    /// It also clears away the reports of nodes that are gone.
    pub(super) async fn report_activity(&self) -> ServerResult<()> {
        let activity = self.activity();
        let reports = read_reports(&self.store().read_lobby().await?).await?;
        if reports.get(&self.node()) == Some(&activity) {
            return Ok(());
        }
        let other_nodes = self.coordinator().other_nodes().await?;
        let gone = reports.keys().filter(|node| !other_nodes.contains(node));
        let gone: Result<Vec<_>, _> = gone.map(serde_json::to_string).collect();
        let report = LobbyRow {
            kind: REPORT.to_owned(),
            key: serde_json::to_string(&self.node()).map_err(internal)?,
            value: serde_json::to_string(&activity).map_err(internal)?,
            expires_at: Timestamp::NEVER.as_micros(),
            label: None,
        };
        let rows = self.store().edit_lobby().await?;
        rows.remove(REPORT, &gone.map_err(internal)?).await?;
        rows.put(vec![report]).await?;
        Ok(rows.commit().await?)
    }
}

/// A report that cannot be read is from another version, and is left out.
async fn read_reports(rows: &LobbyRows) -> ServerResult<HashMap<NodeId, Activity>> {
    let read = |row: LobbyRow| {
        serde_json::from_str(&row.key).ok().zip(serde_json::from_str(&row.value).ok())
    };
    Ok(rows.of_kind(REPORT).await?.into_iter().filter_map(read).collect())
}
