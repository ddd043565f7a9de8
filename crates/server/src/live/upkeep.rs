//! What a node does by the clock.

use std::time::Duration;

use tokio::time::sleep;

use super::{
    Live,
    lobby::{Command, Lobby, Timestamp},
    lobby_store::Selection,
};
use crate::common::ServerResult;

/// Each loop goes on after a failure, which the store has logged.
impl Live {
    /// Ends what has run out of time, and writes what could not be written before.
    pub(super) async fn tick_forever(self) {
        loop {
            sleep(self.timings().lobby_tick).await;
            _ = self.tick().await;
        }
    }

    /// For a cluster, in which a notice may be lost.
    pub(crate) async fn sync_with_lobby_every(self, period: Duration) {
        loop {
            sleep(period).await;
            let people = self.connections().people();
            _ = self.refresh(people).await;
            _ = self.report_activity().await;
        }
    }

    pub(super) async fn tick(&self) -> ServerResult<()> {
        _ = self.write_pending_ends().await;
        // A read is cheaper than a write, and nearly always finds nothing.
        if self.lobby().read(Selection::expired_by(Timestamp::now())).await? != Lobby::default() {
            self.change(Command::Tick).await?;
        }
        Ok(())
    }
}
