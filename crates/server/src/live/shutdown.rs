//! Ending live play before the server stops.

use std::time::Duration;

use kob_protocol::ErrorCode;
use tokio::time::{sleep, timeout};

use super::Live;
use crate::common::{ServerResult, require};

const POLL_EVERY: Duration = Duration::from_millis(20);
/// For aborted games to be stored and announced.
const TIME_TO_ABORT: Duration = Duration::from_secs(2);
/// For the sockets to send the last game's `end`.
const TIME_TO_SEND: Duration = Duration::from_millis(100);

impl Live {
    /// Starts no more games. Those that outlast `grace` are aborted.
    pub(crate) async fn wind_down(&self, grace: Duration) {
        self.connections().is_stopping = true;
        self.coordinator().release_waiting_players(self).await;
        for handle in self.connections().hosted_on(self.node()) {
            if !handle.has_started() {
                handle.abort();
            }
        }
        if self.hosts_games() && timeout(grace, self.until_games_end()).await.is_err() {
            for handle in self.connections().hosted_on(self.node()) {
                handle.abort();
            }
            _ = timeout(TIME_TO_ABORT, self.until_games_end()).await;
        }
    }

    pub(crate) fn require_not_stopping(&self) -> ServerResult<()> {
        require(!self.connections().is_stopping, ErrorCode::ShuttingDown)
    }

    fn hosts_games(&self) -> bool {
        self.connections().hosted_on(self.node()).next().is_some()
    }

    async fn until_games_end(&self) {
        while self.hosts_games() {
            sleep(POLL_EVERY).await;
        }
        sleep(TIME_TO_SEND).await;
    }
}
