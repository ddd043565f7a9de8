//! A node is not told when an entry expires, and a notice from another node can be lost. So each
//! node rereads the lobby now and then.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use tokio::time::sleep;

use super::{GameLocation, PlayerState, Timestamp};
use crate::{
    common::ServerResult,
    live::{Live, activity::ActivityReport},
};

/// A node that misses this many syncs drops out of the admin page's counts.
const SYNCS_A_REPORT_LASTS: u32 = 3;

impl Live {
    /// It never ends. What fails is tried again in the next round.
    pub(crate) async fn sync_with_lobby_every(self, period: Duration) {
        loop {
            sleep(period).await;
            _ = self.catch_up().await;
            _ = self.remove_expired_and_report().await;
        }
    }

    async fn catch_up(&self) -> ServerResult<()> {
        let entries = self.lobby().read().await?;
        let mut states = HashMap::<_, _>::from_iter(entries.all::<PlayerState>().await?);
        let locations = entries.all::<GameLocation>().await?;
        let tasks: HashSet<_> = locations.into_iter().map(|(task, _)| task).collect();

        let mut connections = self.connections();
        for who in connections.people() {
            connections.show_state(self, who, states.remove(&who));
        }
        for handle in connections.hosted_on(self.node()) {
            // The other nodes have taken this one for dead, and have ended the game.
            if !tasks.contains(&handle.location.task) {
                handle.abort();
            }
        }
        Ok(())
    }

    async fn remove_expired_and_report(&self) -> ServerResult<()> {
        let mut entries = self.lobby().edit().await?;
        entries.storage.remove_expired(Timestamp::now()).await?;
        let report = ActivityReport(self.activity());
        let expires_at = Timestamp::now() + SYNCS_A_REPORT_LASTS * self.timings().lobby_sync;
        entries.storage.put(&self.node(), &report, expires_at).await?;
        let _lock = entries.commit().await?;
        Ok(())
    }
}
