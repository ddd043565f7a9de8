//! Challenge links. One outlives its sender's connection, because people switch apps to send it.

use std::time::Duration;

use kob_protocol::{ChallengeId, ChallengeView, ErrorCode, FromServer};
use kob_rules::WallCount;
use serde::{Deserialize, Serialize};
use tokio::time::sleep;

use super::{Arena, Entrant, desk::Desk, plan::Plan, seating::Pairing};
use crate::{
    access::Who,
    common::{ServerResult, random_hex, require},
    live::lobby::{Entries, Entry, Moment},
};

const LIFETIME: Duration = Duration::from_secs(60 * 60);
const TRY_AGAIN_AFTER: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
struct Challenge {
    id: ChallengeId,
    sender: Who,
    entrant: Entrant,
    walls: WallCount,
    until: Moment,
    /// Someone who has accepted, and is waiting for the sender to come back.
    taker: Option<(Who, Entrant)>,
}

impl Entry for Challenge {
    const KIND: &'static str = "challenge";
    type Key = ChallengeId;

    fn expires_at(&self) -> Moment {
        self.until
    }
}

impl Challenge {
    async fn find(entries: &Entries, id: &ChallengeId) -> ServerResult<Self> {
        Ok(entries.get(id).await?.ok_or(ErrorCode::ChallengeGone)?)
    }

    fn view(&self, viewer: Option<Who>) -> ChallengeView {
        ChallengeView {
            challenge: self.id.clone(),
            from: self.entrant.player.clone(),
            walls: self.walls,
            mine: viewer == Some(self.sender),
        }
    }
}

impl Arena {
    pub async fn challenge(
        &self,
        id: &ChallengeId,
        viewer: Option<Who>,
    ) -> ServerResult<ChallengeView> {
        Ok(Challenge::find(&self.0.lobby.read().await?, id).await?.view(viewer))
    }

    pub(super) async fn make_challenge(
        &self,
        sender: Who,
        entrant: Entrant,
        walls: WallCount,
    ) -> ServerResult<()> {
        let (id, until) = (ChallengeId(random_hex::<12>()?), Moment::now() + LIFETIME);
        let mut desk = self.desk().await?;
        desk.require_free(sender).await?;
        desk.clear_plans(sender).await?;
        desk.post(&Challenge { id, sender, entrant, walls, until, taker: None }).await?;
        desk.commit().await
    }

    pub(super) async fn accept(
        &self,
        id: &ChallengeId,
        who: Who,
        entrant: Entrant,
    ) -> ServerResult<()> {
        let offered = self.0.lobby.read().await?.get::<Challenge>(id).await?;
        if let Some(offered) = offered {
            require(self.may_still_play(&offered.entrant, who).await?, ErrorCode::ChallengeGone)?;
        }
        let mut desk = self.desk().await?;
        desk.require_free(who).await?;
        let mut challenge = Challenge::find(&desk.entries, id).await?;
        require(challenge.sender != who, ErrorCode::OwnChallenge)?;
        let is_open = challenge.taker.as_ref().is_none_or(|&(taker, _)| taker == who);
        require(is_open, ErrorCode::ChallengeGone)?;

        desk.clear_plans(who).await?;
        challenge.taker = Some((who, entrant));
        // A bot needs no hands, so it can start without its owner.
        if challenge.entrant.code.is_some() || self.room().is_connected(challenge.sender) {
            desk.start_challenge(challenge).await?;
        } else {
            desk.post(&challenge).await?;
            let plan = Plan::Accepted { challenge: challenge.id, until: challenge.until };
            desk.set_plan(who, Some(plan)).await?;
        }
        desk.commit().await
    }

    /// For a node at which the sender is connected. Another may have been quicker.
    pub(super) async fn start_taken_challenge(self, sender: Who, id: ChallengeId) {
        let is_still_taken = || matches!(self.room().plan_shown(sender), Some(Plan::Challenging { view, is_taken: true, .. }) if view.challenge == id);
        while self.try_to_start(&id).await.is_err() && is_still_taken() {
            sleep(TRY_AGAIN_AFTER).await;
        }
    }

    async fn try_to_start(&self, id: &ChallengeId) -> ServerResult<()> {
        let mut desk = self.desk().await?;
        self.require_open()?;
        desk.start_challenge(Challenge::find(&desk.entries, id).await?).await?;
        desk.commit().await
    }
}

impl Desk<'_> {
    async fn post(&mut self, challenge: &Challenge) -> ServerResult<()> {
        self.entries.put(&challenge.id, challenge).await?;
        let Challenge { sender, until, .. } = *challenge;
        let (view, is_taken) = (challenge.view(Some(sender)), challenge.taker.is_some());
        self.set_plan(sender, Some(Plan::Challenging { view, until, is_taken })).await
    }

    async fn start_challenge(&mut self, challenge: Challenge) -> ServerResult<()> {
        let Challenge { id, entrant, walls, taker: Some((_, taker)), .. } = challenge else {
            return Ok(());
        };
        self.entries.remove::<Challenge>(&id).await?;
        self.seat(Pairing::in_random_seats(entrant, taker, walls)).await
    }

    pub async fn withdraw_acceptance(&mut self, id: &ChallengeId) -> ServerResult<()> {
        match self.entries.get::<Challenge>(id).await? {
            Some(challenge) => self.post(&Challenge { taker: None, ..challenge }).await,
            None => Ok(()),
        }
    }

    pub async fn withdraw_challenge(&mut self, id: &ChallengeId) -> ServerResult<()> {
        if let Some(Challenge { taker: Some((taker, _)), .. }) = self.entries.get(id).await? {
            self.set_plan(taker, None).await?;
            self.tell(taker, FromServer::Error(ErrorCode::ChallengeGone.into()));
        }
        self.entries.remove::<Challenge>(id).await
    }
}
