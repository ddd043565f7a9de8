//! What a person is doing. They do one thing at a time, whatever their tabs ask for, on any node.

use std::time::Duration;

use kob_protocol::{ChallengeId, ChallengeView, FromServer, GameId, WaitingOn};
use serde::{Deserialize, Serialize};

use super::seating::Venue;
use crate::{
    access::Who,
    live::{
        lobby::{Entry, Moment},
        matchmaker,
    },
};

const LOSS_KEPT_FOR: Duration = Duration::from_secs(7 * 24 * 60 * 60);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Plan {
    Queued {
        since: Moment,
        /// Asking again keeps the place, and is a new plan.
        asked_at: Moment,
    },
    Challenging {
        view: ChallengeView,
        until: Moment,
        /// The game starts as soon as a node finds the sender connected.
        is_taken: bool,
    },
    /// Waiting for the sender of a challenge to come back.
    Accepted { challenge: ChallengeId, until: Moment },
    /// From the moment that a game is agreed, which may be before it starts.
    Seated(Venue),
    /// Their game died with its server, and they have not been told.
    Lost(GameId),
}

impl Entry for Plan {
    const KIND: &'static str = "plan";
    type Key = Who;

    fn expires_at(&self) -> Moment {
        match *self {
            Self::Challenging { until, .. } | Self::Accepted { until, .. } => until,
            Self::Lost(_) => Moment::now() + LOSS_KEPT_FOR,
            Self::Queued { .. } | Self::Seated(_) => Moment::NEVER,
        }
    }
}

impl Plan {
    pub fn is_waiting(&self) -> bool {
        !matches!(self, Self::Seated(_) | Self::Lost(_))
    }

    /// Whether it ends when its person's last socket closes.
    pub fn needs_a_socket(&self) -> bool {
        matches!(self, Self::Queued { .. } | Self::Accepted { .. })
    }

    /// What a socket is told of a wait.
    pub fn news(&self) -> Option<FromServer> {
        match self {
            Self::Queued { since, .. } => {
                let waited = since.elapsed();
                let (waited_ms, range) = (waited.as_millis() as u64, matchmaker::range(waited));
                Some(FromServer::Queued { waited_ms, range })
            }
            Self::Challenging { view, is_taken: false, .. } => {
                Some(FromServer::Challenge(view.clone()))
            }
            Self::Accepted { .. } => Some(FromServer::Waiting { on: WaitingOn::Opponent }),
            Self::Challenging { .. } | Self::Seated(_) | Self::Lost(_) => None,
        }
    }
}
