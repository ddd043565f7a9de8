//! Challenge links. One outlives its sender's connection, because people switch apps to send it.

use std::time::Duration;

use tokio::time::Instant;

use super::{Arena, Client, Entrant, lobby::Lobby, table::Pairing};
use crate::{
    protocol::{ChallengeId, ChallengeView, ErrorCode, FromServer, WaitingOn},
    rules::WallCount,
    server::{Reply, random_hex, require, tokens::Who},
};

const LIFETIME: Duration = Duration::from_secs(60 * 60);

pub struct Challenge {
    sender: Who,
    entrant: Entrant,
    walls: WallCount,
    made_at: Instant,
    /// Someone who has accepted, and is waiting for the sender to come back.
    taker: Option<(Who, Entrant)>,
}

impl Challenge {
    pub fn people(&self) -> impl Iterator<Item = Who> {
        std::iter::once(self.sender).chain(self.taker.as_ref().map(|(taker, _)| *taker))
    }

    fn is_open(&self) -> bool {
        self.made_at.elapsed() < LIFETIME
    }

    fn is_taken_by(&self, who: Who) -> bool {
        self.taker.as_ref().is_some_and(|(taker, _)| *taker == who)
    }

    fn view(&self, id: &ChallengeId, viewer: Who) -> FromServer {
        FromServer::Challenge(ChallengeView {
            challenge: id.clone(),
            from: self.entrant.player.clone(),
            walls: self.walls,
            mine: viewer == self.sender,
        })
    }
}

impl Lobby {
    pub fn challenge(&self, id: &ChallengeId) -> Reply<&Challenge> {
        let open = self.challenges.get(id).filter(|challenge| challenge.is_open());
        Ok(open.ok_or(ErrorCode::ChallengeGone)?)
    }

    pub fn make_challenge(&mut self, sender: Who, entrant: Entrant, walls: WallCount) -> Reply<()> {
        self.require_free(sender)?;
        self.clear_plans(sender);
        let id = ChallengeId(random_hex::<12>()?);
        let challenge = Challenge { sender, entrant, walls, made_at: Instant::now(), taker: None };
        self.tell(sender, &challenge.view(&id, sender));
        self.challenges.insert(id, challenge);
        Ok(())
    }

    pub fn show_challenge(&self, client: &Client, id: &ChallengeId) -> Reply<()> {
        client.send(&self.challenge(id)?.view(id, client.who()));
        Ok(())
    }

    pub fn accept(
        &mut self,
        arena: &Arena,
        id: &ChallengeId,
        who: Who,
        entrant: Entrant,
    ) -> Reply<()> {
        self.require_free(who)?;
        let challenge = self.challenge(id)?;
        require(challenge.sender != who, ErrorCode::OwnChallenge)?;
        require(challenge.taker.is_none() || challenge.is_taken_by(who), ErrorCode::ChallengeGone)?;
        // A bot needs no hands, so it can start without its owner.
        let is_ready = challenge.entrant.code.is_some() || self.is_connected(challenge.sender);

        self.clear_plans(who);
        self.challenges
            .entry(id.clone())
            .and_modify(|challenge| challenge.taker = Some((who, entrant)));
        if is_ready {
            self.start_challenge(arena, id);
        } else {
            self.tell(who, &FromServer::Waiting { on: WaitingOn::Opponent });
        }
        Ok(())
    }

    fn start_challenge(&mut self, arena: &Arena, id: &ChallengeId) {
        if let Some(Challenge { entrant, walls, taker: Some((_, taker)), .. }) =
            self.challenges.remove(id)
        {
            self.seat(arena, Pairing::in_random_seats(entrant, taker, walls));
        }
    }

    pub fn remind_of_challenge(&mut self, arena: &Arena, client: &Client) {
        let who = client.who();
        let mut open = self.challenges.iter().filter(|(_, challenge)| challenge.is_open());
        match open.find(|(_, challenge)| challenge.sender == who || challenge.is_taken_by(who)) {
            Some((id, challenge)) if challenge.taker.is_none() => {
                client.send(&challenge.view(id, who))
            }
            Some((id, challenge)) if challenge.sender == who => {
                self.start_challenge(arena, &id.clone())
            }
            Some(_) => client.send(&FromServer::Waiting { on: WaitingOn::Opponent }),
            None => {}
        }
    }

    pub fn withdraw_acceptance(&mut self, who: Who) {
        for challenge in self.challenges.values_mut().filter(|challenge| challenge.is_taken_by(who))
        {
            challenge.taker = None;
        }
    }

    /// Also sweeps away the challenges that have expired.
    pub fn withdraw_challenge(&mut self, who: Who) {
        let gone = self
            .challenges
            .extract_if(|_, challenge| challenge.sender == who || !challenge.is_open());
        for (taker, _) in gone.filter_map(|(_, challenge)| challenge.taker).collect::<Vec<_>>() {
            self.tell(taker, &FromServer::Idle);
            self.tell(taker, &FromServer::Error(ErrorCode::ChallengeGone.into()));
        }
    }
}
