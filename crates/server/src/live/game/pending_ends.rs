//! The ends of games that could not be written, because the database was down. Until one is, the lobby
//! takes its players to be playing.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use kob_protocol::{ErrorCode, GameId};
use kob_rules::{PerSeat, Reason, Record};

use super::journal::Claim;
use crate::{
    common::{ServerResult, require},
    live::{
        Live,
        lobby::{Command, GameKey, Hosting},
    },
};

#[derive(Default)]
pub struct PendingEnds(Mutex<HashMap<GameKey, PendingEnd>>);

#[derive(Clone)]
pub enum PendingEnd {
    /// Its players have been told that it was aborted.
    Abort { hosting: Hosting, game: GameId, record: Record },
    /// Only the lobby has yet to hear.
    Lobby(Command),
}

impl PendingEnds {
    pub(super) fn add(&self, key: GameKey, end: PendingEnd) {
        self.lock().insert(key, end);
    }

    pub fn get(&self, key: GameKey) -> Option<PendingEnd> {
        self.lock().get(&key).cloned()
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<GameKey, PendingEnd>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Live {
    /// It stops at the first failure, since the rest would wait as long to fail too.
    pub(crate) async fn write_pending_ends(&self) -> ServerResult<()> {
        let keys: Vec<_> = self.pending_ends().lock().keys().copied().collect();
        for key in keys {
            self.write_pending_end(key).await?;
        }
        Ok(())
    }

    /// It does nothing if the game has none.
    pub(crate) async fn write_pending_end(&self, key: GameKey) -> ServerResult<()> {
        let Some(end) = self.pending_ends().get(key) else { return Ok(()) };
        match self.write_end(end).await {
            Err(error) if error.code() != ErrorCode::GameNotLive => return Err(error),
            _ => self.pending_ends().lock().remove(&key),
        };
        Ok(())
    }

    async fn write_end(&self, end: PendingEnd) -> ServerResult<()> {
        let command = match end {
            PendingEnd::Lobby(command) => command,
            PendingEnd::Abort { hosting, game, record } => {
                let claim = self.journal().claim(hosting).await?;
                require(matches!(claim, Claim::Granted(_)), ErrorCode::GameNotLive)?;
                let end = self.store().finish_game(game, &record, &PerSeat::default()).await?;
                Command::Ended { hosting, is_aborted: end.reason == Reason::Aborted }
            }
        };
        self.change(command).await
    }
}
