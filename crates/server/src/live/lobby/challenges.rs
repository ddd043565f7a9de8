//! Challenge links. One outlives its sender's connection, because people switch apps to send it.

use std::time::Duration;

use kob_protocol::{ChallengeId, ChallengeView, ErrorCode, FromServer};
use kob_rules::WallCount;
use serde::{Deserialize, Serialize};
use tokio::time::sleep;

use super::{
    GameSetup, LobbyEntry, LobbyGuard, LobbyTransaction, Participant, PlayerState, Timestamp,
};
use crate::{
    access::Who,
    common::{ServerResult, random_hex, require},
    live::Live,
};

const LIFETIME: Duration = Duration::from_secs(60 * 60);

#[derive(Clone, Serialize, Deserialize)]
pub struct Challenge {
    id: ChallengeId,
    sender: Who,
    /// What the sender will play with.
    #[serde(rename = "entrant")]
    participant: Participant,
    walls: WallCount,
    until: Timestamp,
    /// Someone who has accepted, and is waiting for the sender to come back.
    #[serde(rename = "taker")]
    accepted_by: Option<(Who, Participant)>,
}

impl LobbyEntry for Challenge {
    const KIND: &'static str = "challenge";
    type Key = ChallengeId;

    fn expires_at(&self) -> Timestamp {
        self.until
    }
}

impl Challenge {
    async fn find(entries: &LobbyGuard<'_>, id: &ChallengeId) -> ServerResult<Self> {
        Ok(entries.get::<Self>(id).await?.ok_or(ErrorCode::ChallengeGone)?)
    }

    fn view(&self, viewer: Option<Who>) -> ChallengeView {
        ChallengeView {
            challenge: self.id.clone(),
            from: self.participant.player.clone(),
            walls: self.walls,
            mine: viewer == Some(self.sender),
        }
    }
}

impl Live {
    pub(crate) async fn challenge(
        &self,
        id: &ChallengeId,
        viewer: Option<Who>,
    ) -> ServerResult<ChallengeView> {
        let entries = self.lobby().read().await?;
        Ok(Challenge::find(&entries, id).await?.view(viewer))
    }

    pub(crate) async fn make_challenge(
        &self,
        sender: Who,
        participant: Participant,
        walls: WallCount,
    ) -> ServerResult<()> {
        let id = ChallengeId(random_hex::<12>()?);
        let until = Timestamp::now() + LIFETIME;
        let challenge = Challenge { id, sender, participant, walls, until, accepted_by: None };
        let mut transaction = self.begin().await?;
        transaction.require_free(sender).await?;
        transaction.stop_waiting(sender).await?;
        transaction.save_challenge(&challenge).await?;
        transaction.commit().await
    }

    pub(crate) async fn accept_challenge(
        &self,
        id: &ChallengeId,
        who: Who,
        participant: Participant,
    ) -> ServerResult<()> {
        let offered = self.lobby().read().await?.get::<Challenge>(id).await?;
        if let Some(offered) = offered {
            let sender_may_play = self.may_still_play(&offered.participant, who).await?;
            require(sender_may_play, ErrorCode::ChallengeGone)?;
        }
        let mut transaction = self.begin().await?;
        transaction.require_free(who).await?;
        let mut challenge = Challenge::find(&transaction.entries, id).await?;
        require(challenge.sender != who, ErrorCode::OwnChallenge)?;
        let is_open = challenge.accepted_by.as_ref().is_none_or(|&(other, _)| other == who);
        require(is_open, ErrorCode::ChallengeGone)?;

        transaction.stop_waiting(who).await?;
        challenge.accepted_by = Some((who, participant));
        // A bot can start without its owner.
        if challenge.participant.is_bot() || self.connections().is_connected(challenge.sender) {
            transaction.start_challenge(challenge).await?;
        } else {
            transaction.save_challenge(&challenge).await?;
            let state = PlayerState::Accepted { challenge: challenge.id, until: challenge.until };
            transaction.set_state(who, Some(state)).await?;
        }
        transaction.commit().await
    }

    /// Each node at which the sender is connected calls this, and the quickest starts the game.
    pub(crate) async fn start_accepted_challenge(self, sender: Who, id: ChallengeId) {
        while self.try_to_start(&id).await.is_err() && self.is_still_accepted(sender, &id) {
            sleep(self.timings().challenge_retry).await;
        }
    }

    fn is_still_accepted(&self, sender: Who, id: &ChallengeId) -> bool {
        match self.connections().shown_state(sender) {
            Some(PlayerState::Challenging { view, is_accepted: true, .. }) => view.challenge == *id,
            _ => false,
        }
    }

    async fn try_to_start(&self, id: &ChallengeId) -> ServerResult<()> {
        let mut transaction = self.begin().await?;
        self.require_not_stopping()?;
        let challenge = Challenge::find(&transaction.entries, id).await?;
        transaction.start_challenge(challenge).await?;
        transaction.commit().await
    }
}

impl LobbyTransaction<'_> {
    pub(super) async fn withdraw_acceptance(&mut self, id: &ChallengeId) -> ServerResult<()> {
        let Some(challenge) = self.entries.get::<Challenge>(id).await? else { return Ok(()) };
        self.save_challenge(&Challenge { accepted_by: None, ..challenge }).await
    }

    pub(super) async fn withdraw_challenge(&mut self, id: &ChallengeId) -> ServerResult<()> {
        let challenge = self.entries.get::<Challenge>(id).await?;
        if let Some((opponent, _)) = challenge.and_then(|challenge| challenge.accepted_by) {
            self.set_state(opponent, None).await?;
            self.tell(opponent, FromServer::Error(ErrorCode::ChallengeGone.into()));
        }
        self.entries.remove::<Challenge>(id).await
    }

    /// Writes the challenge, and its sender's state to match.
    async fn save_challenge(&mut self, challenge: &Challenge) -> ServerResult<()> {
        self.entries.put(&challenge.id, challenge).await?;
        let state = PlayerState::Challenging {
            view: challenge.view(Some(challenge.sender)),
            until: challenge.until,
            is_accepted: challenge.accepted_by.is_some(),
        };
        self.set_state(challenge.sender, Some(state)).await
    }

    /// It does nothing if the acceptance has been withdrawn.
    async fn start_challenge(&mut self, challenge: Challenge) -> ServerResult<()> {
        let Some((_, opponent)) = challenge.accepted_by else { return Ok(()) };
        self.entries.remove::<Challenge>(&challenge.id).await?;
        self.seat(GameSetup::in_random_seats(challenge.participant, opponent, challenge.walls))
            .await
    }
}
