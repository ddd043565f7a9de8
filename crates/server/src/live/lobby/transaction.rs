//! A change to the lobby. Nobody hears of it, and no game starts, until it is committed.

use std::collections::HashMap;

use kob_protocol::{ErrorCode, FromServer};

use super::{GameLocation, GameSetup, LobbyGuard, PlayerState};
use crate::{
    access::Who,
    common::{ServerResult, require},
    live::{Live, coordinator::Notice, game::GameTask},
};

/// Holds the lobby's lock, and collects what is to happen on commit.
pub struct LobbyTransaction<'a> {
    pub entries: LobbyGuard<'a>,
    pub(super) live: &'a Live,
    pub(super) game_to_spawn: Option<(GameLocation, GameSetup)>,
    changed_states: HashMap<Who, Option<PlayerState>>,
    messages: Vec<(Who, FromServer)>,
}

impl Live {
    pub(crate) async fn begin(&self) -> ServerResult<LobbyTransaction<'_>> {
        Ok(LobbyTransaction {
            entries: self.lobby().edit().await?,
            live: self,
            game_to_spawn: None,
            changed_states: HashMap::new(),
            messages: Vec::new(),
        })
    }
}

impl LobbyTransaction<'_> {
    /// `None` for a person who is idle.
    pub async fn state(&self, who: Who) -> ServerResult<Option<PlayerState>> {
        self.entries.get::<PlayerState>(&who).await
    }

    pub async fn set_state(&mut self, who: Who, state: Option<PlayerState>) -> ServerResult<()> {
        match &state {
            Some(state) => self.entries.put(&who, state).await?,
            None => self.entries.remove::<PlayerState>(&who).await?,
        }
        self.changed_states.insert(who, state);
        Ok(())
    }

    /// Sends a message to each of a person's sockets, after they have heard of their new state.
    pub fn tell(&mut self, who: Who, message: FromServer) {
        self.messages.push((who, message));
    }

    /// An error unless the person may start on a new game.
    pub async fn require_free(&self, who: Who) -> ServerResult<()> {
        self.live.require_not_stopping()?;
        let is_seated = matches!(self.state(who).await?, Some(PlayerState::Seated(_)));
        require(!is_seated, ErrorCode::AlreadyPlaying)
    }

    /// Takes a person out of the queue, or out of a challenge. A game is not affected.
    pub async fn stop_waiting(&mut self, who: Who) -> ServerResult<()> {
        match self.state(who).await? {
            Some(PlayerState::Queued { .. }) => self.leave_queue(who).await?,
            Some(PlayerState::Challenging { view, .. }) => {
                self.withdraw_challenge(&view.challenge).await?;
            }
            Some(PlayerState::Accepted { challenge, .. }) => {
                self.withdraw_acceptance(&challenge).await?;
            }
            Some(PlayerState::Seated(_) | PlayerState::GameAborted(_)) | None => return Ok(()),
        }
        self.set_state(who, None).await
    }

    pub async fn commit(self) -> ServerResult<()> {
        let Self { entries, live, game_to_spawn, changed_states, messages } = self;
        let lock = entries.commit().await?;
        // This node's sockets are told under the lock, so they hear of changes in order.
        {
            let mut connections = live.connections();
            if let Some((location, setup)) = game_to_spawn {
                connections.add_game(GameTask::spawn(live.clone(), location, setup));
            }
            for (&who, state) in &changed_states {
                connections.show_state(live, who, state.clone());
            }
            for (who, message) in &messages {
                connections.tell(*who, message);
            }
        }
        drop(lock);

        for who in changed_states.into_keys() {
            live.coordinator().notify(who, Notice::StateChanged).await;
        }
        for (who, message) in messages {
            live.coordinator().notify(who, Notice::Tell(message)).await;
        }
        Ok(())
    }
}
