//! Leaving live play to the next server, or to the other nodes, before this one stops.

use std::time::Duration;

use futures::future::join_all;
use kob_protocol::ErrorCode;
use tokio::time::{sleep, timeout};

use super::{Live, game::GameHandle, lobby::Command};
use crate::common::{ServerResult, require};

const POLL_EVERY: Duration = Duration::from_millis(20);
/// For each step that needs the database. What is left undone is found as it would be after a crash.
const TIME_TO_WRITE: Duration = Duration::from_secs(2);
/// For the sockets to send their last messages.
const TIME_TO_SEND: Duration = Duration::from_millis(100);

impl Live {
    /// Starts no more games, and gives those that are being played `grace` to end.
    pub(crate) async fn wind_down(&self, grace: Duration) {
        self.connections().is_stopping = true;
        _ = timeout(TIME_TO_WRITE, self.send_waiting_programs_away()).await;
        self.release(|handle| !handle.has_started()).await;
        _ = timeout(grace, self.until_games_end()).await;
        self.release(|_| true).await;
        _ = timeout(TIME_TO_WRITE, self.write_pending_ends()).await;

        if self.connections().people().is_empty() {
            return;
        }
        // A game's task removes its handle before it sends its `end`.
        sleep(POLL_EVERY).await;
        self.connections().say_goodbye();
        sleep(TIME_TO_SEND).await;
    }

    pub(crate) fn require_not_stopping(&self) -> ServerResult<()> {
        require(!self.connections().is_stopping, ErrorCode::ShuttingDown)
    }

    /// A program's wait would end with its socket, so it is told why. A page's goes on after the restart.
    async fn send_waiting_programs_away(&self) {
        let programs = self.connections().waiting_programs();
        for who in programs {
            // If this fails they find out all the same, when their sockets close.
            _ = self.change(Command::SendAway { who, cause: ErrorCode::ShuttingDown }).await;
        }
    }

    /// Stops these games' tasks, and lets any other node take them over without delay.
    async fn release(&self, is_chosen: impl Fn(&GameHandle) -> bool) {
        let handles: Vec<_> = self.connections().hosted().into_iter().filter(is_chosen).collect();
        handles.iter().for_each(GameHandle::stop);
        let release = async |handle: &GameHandle| {
            handle.closed().await;
            if let Some(hosting) = handle.hosting {
                _ = self.change(Command::Release { hosting }).await;
            }
        };
        _ = timeout(TIME_TO_WRITE, join_all(handles.iter().map(release))).await;
    }

    async fn until_games_end(&self) {
        while !self.connections().hosted().is_empty() {
            sleep(POLL_EVERY).await;
        }
    }
}
