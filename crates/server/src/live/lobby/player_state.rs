//! What a person is doing. They do one thing at a time, whatever their tabs ask for, on any node.

use std::time::Duration;

use kob_protocol::{ChallengeId, ChallengeView, FromServer, GameId, WaitingOn};
use serde::{Deserialize, Serialize};

use super::{GameLocation, LobbyEntry, Timestamp};
use crate::{
    access::Who,
    common::{ServerResult, Timings},
    live::{Live, matchmaker},
};

/// How long a player who has not come back is still to be told that their game was aborted.
const ABORTED_GAME_LIFETIME: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// A person who is idle has none.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum PlayerState {
    Queued {
        since: Timestamp,
        /// Asking again keeps `since` and changes this, so the sockets get a new answer.
        asked_at: Timestamp,
    },
    /// They have made a challenge link.
    Challenging {
        view: ChallengeView,
        until: Timestamp,
        /// If so, the game starts as soon as a node finds the sender connected.
        #[serde(rename = "is_taken")]
        is_accepted: bool,
    },
    /// They have accepted a challenge, and wait for its sender to come back.
    Accepted { challenge: ChallengeId, until: Timestamp },
    /// From the moment that a game is agreed, which may be before it starts.
    Seated(GameLocation),
    /// Their game died with its server, and they have not been told yet.
    #[serde(rename = "Lost")]
    GameAborted(GameId),
}

impl LobbyEntry for PlayerState {
    const KIND: &'static str = "plan";
    type Key = Who;

    fn expires_at(&self) -> Timestamp {
        match *self {
            Self::Challenging { until, .. } | Self::Accepted { until, .. } => until,
            Self::GameAborted(_) => Timestamp::now() + ABORTED_GAME_LIFETIME,
            Self::Queued { .. } | Self::Seated(_) => Timestamp::NEVER,
        }
    }
}

impl PlayerState {
    pub fn is_waiting(&self) -> bool {
        !matches!(self, Self::Seated(_) | Self::GameAborted(_))
    }

    /// Whether it ends when the person's last socket closes.
    pub fn needs_a_socket(&self) -> bool {
        matches!(self, Self::Queued { .. } | Self::Accepted { .. })
    }

    /// What tells a socket that its person is waiting.
    pub fn waiting_message(&self, timings: &Timings) -> Option<FromServer> {
        match self {
            Self::Queued { since, .. } => {
                let waited = since.elapsed();
                let range = matchmaker::rating_range(waited, timings.range_step);
                Some(FromServer::Queued { waited_ms: waited.as_millis() as u64, range })
            }
            Self::Challenging { view, is_accepted: false, .. } => {
                Some(FromServer::Challenge(view.clone()))
            }
            Self::Accepted { .. } => Some(FromServer::Waiting { on: WaitingOn::Opponent }),
            Self::Challenging { .. } | Self::Seated(_) | Self::GameAborted(_) => None,
        }
    }
}

impl Live {
    pub(crate) async fn state_of(&self, who: Who) -> ServerResult<Option<PlayerState>> {
        self.lobby().read().await?.get::<PlayerState>(&who).await
    }

    pub(crate) async fn stop_waiting(&self, who: Who) -> ServerResult<()> {
        let mut transaction = self.begin().await?;
        transaction.stop_waiting(who).await?;
        transaction.commit().await
    }

    /// Ends a wait that needs a socket, if the person has none on any node.
    pub(crate) async fn stop_waiting_if_gone(
        self,
        who: Who,
        state: PlayerState,
    ) -> ServerResult<()> {
        if state.needs_a_socket() && !self.is_connected_anywhere(who).await {
            self.stop_waiting_if_still(who, &state).await?;
        }
        Ok(())
    }

    /// For a caller that read `state` without the lock. The person may have moved on since.
    pub(super) async fn stop_waiting_if_still(
        &self,
        who: Who,
        state: &PlayerState,
    ) -> ServerResult<()> {
        let mut transaction = self.begin().await?;
        if transaction.state(who).await?.as_ref() == Some(state) {
            transaction.stop_waiting(who).await?;
        }
        transaction.commit().await
    }

    /// For a person who has now been told that their game was aborted.
    pub(crate) async fn forget_aborted_game(self, who: Who) -> ServerResult<()> {
        let mut transaction = self.begin().await?;
        if let Some(PlayerState::GameAborted(_)) = transaction.state(who).await? {
            transaction.set_state(who, None).await?;
        }
        transaction.commit().await
    }
}
