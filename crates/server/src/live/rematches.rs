use std::time::Duration;

use kob_protocol::{ErrorCode, FromServer, GameEnd, GameId};
use kob_rules::{PerSeat, Seat};
use serde::{Deserialize, Serialize};

use super::{Arena, desk::Desk, seating::Pairing};
use crate::{
    access::Who,
    common::{ServerResult, require},
    live::lobby::{Entry, Moment},
};

const LIFETIME: Duration = Duration::from_secs(10 * 60);

/// A game that has just ended, and who wants to play it again.
#[derive(Serialize, Deserialize)]
struct Rematch {
    pairing: Pairing,
    asked: PerSeat<bool>,
    until: Moment,
}

impl Entry for Rematch {
    const KIND: &'static str = "rematch";
    type Key = GameId;

    fn expires_at(&self) -> Moment {
        self.until
    }
}

impl Desk<'_> {
    pub async fn offer_rematch(&mut self, mut pairing: Pairing, end: &GameEnd) -> ServerResult<()> {
        if let Some(ratings) = end.ratings {
            for seat in Seat::BOTH {
                pairing.entrants[seat].player.rating = Some(ratings[seat].after);
            }
        }
        let (asked, until) = (PerSeat::default(), Moment::now() + LIFETIME);
        self.entries.put(&end.game, &Rematch { pairing, asked, until }).await
    }
}

impl Arena {
    /// Who played a game, if it has just ended.
    pub(super) async fn recent_pairing(&self, game: GameId) -> ServerResult<Option<Pairing>> {
        Ok(self.0.lobby.read().await?.get::<Rematch>(&game).await?.map(|rematch| rematch.pairing))
    }

    /// It starts once everyone who played has asked. It is unrated, and two people swap seats.
    pub(super) async fn ask_for_rematch(&self, game: GameId, who: Who) -> ServerResult<()> {
        let is_possible = self.vet_rematch(game, who).await?;
        let mut desk = self.desk().await?;
        desk.require_free(who).await?;
        let rematch = desk.entries.get::<Rematch>(&game).await?.filter(|_| is_possible);
        let mut rematch = rematch.ok_or(ErrorCode::RematchGone)?;
        let seat = rematch.pairing.seat_of(who).ok_or(ErrorCode::RematchGone)?;
        let entrants = &mut rematch.pairing.entrants;

        if let Some(other) = entrants[seat.other()].who {
            require(desk.require_free(other).await.is_ok(), ErrorCode::RematchGone)?;
            if !rematch.asked[seat.other()] {
                rematch.asked[seat] = true;
                desk.entries.put(&game, &rematch).await?;
                for person in [who, other] {
                    desk.tell(person, FromServer::Rematch { game, seat });
                }
                return desk.commit().await;
            }
            std::mem::swap(&mut entrants.a, &mut entrants.b);
        }
        desk.entries.remove::<Rematch>(&game).await?;
        desk.seat(Pairing { rated: false, ..rematch.pairing }).await?;
        desk.commit().await
    }

    /// What takes too long to find out under the lobby's lock. False if the other player has left.
    async fn vet_rematch(&self, game: GameId, who: Who) -> ServerResult<bool> {
        let Some(Pairing { entrants, .. }) = self.recent_pairing(game).await? else {
            return Ok(false);
        };
        let mut all_are_here = true;
        for entrant in [entrants.a, entrants.b] {
            all_are_here &= self.may_still_play(&entrant, who).await?;
            if let Some(other) = entrant.who.filter(|&person| person != who) {
                all_are_here &= self.is_connected_anywhere(other).await;
            }
        }
        Ok(all_are_here)
    }
}
