//! Emptying the arena before the server stops.

use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::{Arena, lobby::Lobby, table::Command};
use crate::{
    protocol::{ErrorCode, FromServer},
    server::{Reply, require},
};

const LOOK_EVERY: Duration = Duration::from_millis(20);
/// For an aborted game to be stored and announced.
const LAST_WORDS: Duration = Duration::from_secs(2);

impl Arena {
    pub async fn wind_down(&self, grace: Duration) {
        self.lobby().stop_seating();
        if self.lobby().tables().next().is_some() && timeout(grace, self.emptied()).await.is_err() {
            self.lobby().tables().for_each(|table| table.send(Command::Abort));
            _ = timeout(LAST_WORDS, self.emptied()).await;
        }
    }

    pub fn require_open(&self) -> Reply<()> {
        self.lobby().require_open()
    }

    /// It ends a moment late, which lets the sockets send the last `end`.
    async fn emptied(&self) {
        while self.lobby().tables().next().is_some() {
            sleep(LOOK_EVERY).await;
        }
        sleep(LOOK_EVERY * 5).await;
    }
}

impl Lobby {
    pub fn require_open(&self) -> Reply<()> {
        require(!self.is_stopping, ErrorCode::ShuttingDown)
    }

    fn stop_seating(&mut self) {
        self.is_stopping = true;
        let queued = std::mem::take(&mut self.queue).into_iter().map(|waiting| waiting.who);
        let challenges = std::mem::take(&mut self.challenges);
        for who in queued.chain(challenges.values().flat_map(|challenge| challenge.people())) {
            self.tell(who, &FromServer::Idle);
            self.tell(who, &FromServer::Error(ErrorCode::ShuttingDown.into()));
        }
        self.tables().for_each(|table| table.send(Command::Cancel));
    }
}
