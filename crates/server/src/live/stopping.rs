//! Emptying the arena before the server stops.

use std::time::Duration;

use kob_protocol::{ErrorCode, FromServer};
use tokio::time::{sleep, timeout};

use super::{Arena, command::TableHandle, plan::Plan};
use crate::common::{ServerResult, require};

const LOOK_EVERY: Duration = Duration::from_millis(20);
/// For an aborted game to be stored and announced.
const LAST_WORDS: Duration = Duration::from_secs(2);

impl Arena {
    pub async fn wind_down(&self, grace: Duration) {
        self.room().is_stopping = true;
        // In a cluster, another node starts their games.
        if self.0.bus.is_none() {
            _ = self.send_the_waiting_away().await;
        }
        let has_not_started = |table: &&TableHandle| table.game.get().is_none();
        self.room().own_tables(self).filter(has_not_started).for_each(TableHandle::abort);
        if self.has_tables() && timeout(grace, self.emptied()).await.is_err() {
            self.room().own_tables(self).for_each(TableHandle::abort);
            _ = timeout(LAST_WORDS, self.emptied()).await;
        }
    }

    pub fn require_open(&self) -> ServerResult<()> {
        require(!self.room().is_stopping, ErrorCode::ShuttingDown)
    }

    async fn send_the_waiting_away(&self) -> ServerResult<()> {
        let mut desk = self.desk().await?;
        let plans = desk.entries.all::<Plan>().await?;
        for (who, _) in plans.into_iter().filter(|(_, plan)| plan.is_waiting()) {
            desk.clear_plans(who).await?;
            desk.tell(who, FromServer::Error(ErrorCode::ShuttingDown.into()));
        }
        desk.commit().await
    }

    fn has_tables(&self) -> bool {
        self.room().own_tables(self).next().is_some()
    }

    /// It ends a moment late, which lets the sockets send the last `end`.
    async fn emptied(&self) {
        while self.has_tables() {
            sleep(LOOK_EVERY).await;
        }
        sleep(LOOK_EVERY * 5).await;
    }
}
