//! Playing a game again, with the same participants.

use std::time::Duration;

use kob_protocol::{ErrorCode, FromServer, GameEnd, GameId};
use kob_rules::{PerSeat, Seat};
use serde::{Deserialize, Serialize};

use super::{GameSetup, LobbyEntry, LobbyTransaction, Timestamp};
use crate::{
    access::Who,
    common::{ServerResult, require},
    live::Live,
};

const LIFETIME: Duration = Duration::from_secs(10 * 60);

/// A game that has just ended, and who wants to play it again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rematch {
    #[serde(rename = "pairing")]
    setup: GameSetup,
    asked: PerSeat<bool>,
    until: Timestamp,
}

impl LobbyEntry for Rematch {
    const KIND: &'static str = "rematch";
    type Key = GameId;

    fn expires_at(&self) -> Timestamp {
        self.until
    }
}

impl LobbyTransaction<'_> {
    pub async fn allow_rematch(&mut self, mut setup: GameSetup, end: &GameEnd) -> ServerResult<()> {
        if let Some(ratings) = end.ratings {
            for seat in Seat::BOTH {
                setup.participants[seat].player.rating = Some(ratings[seat].after);
            }
        }
        let until = Timestamp::now() + LIFETIME;
        self.entries.put(&end.game, &Rematch { setup, asked: PerSeat::default(), until }).await
    }
}

impl Live {
    /// Who played a game, if it has just ended.
    pub(crate) async fn recent_setup(&self, game: GameId) -> ServerResult<Option<GameSetup>> {
        let rematch = self.lobby().read().await?.get::<Rematch>(&game).await?;
        Ok(rematch.map(|rematch| rematch.setup))
    }

    /// It starts once everyone who played has asked. It is unrated, and two people swap seats.
    pub(crate) async fn ask_for_rematch(&self, game: GameId, who: Who) -> ServerResult<()> {
        let is_possible = self.is_rematch_possible(game, who).await?;
        let mut transaction = self.begin().await?;
        transaction.require_free(who).await?;
        let rematch = transaction.entries.get::<Rematch>(&game).await?;
        let mut rematch = rematch.ok_or(ErrorCode::RematchGone)?;
        require(is_possible, ErrorCode::RematchGone)?;
        let seat = rematch.setup.seat_of(who).ok_or(ErrorCode::RematchGone)?;
        let participants = &mut rematch.setup.participants;

        if let Some(other) = participants[seat.other()].who {
            require(transaction.require_free(other).await.is_ok(), ErrorCode::RematchGone)?;
            if !rematch.asked[seat.other()] {
                rematch.asked[seat] = true;
                transaction.entries.put(&game, &rematch).await?;
                for person in [who, other] {
                    transaction.tell(person, FromServer::Rematch { game, seat });
                }
                return transaction.commit().await;
            }
            std::mem::swap(&mut participants.a, &mut participants.b);
        }
        transaction.entries.remove::<Rematch>(&game).await?;
        transaction.seat(GameSetup { rated: false, ..rematch.setup }).await?;
        transaction.commit().await
    }

    /// The checks that are too slow to make under the lobby's lock: both sides may still play, and
    /// the other player has not left.
    async fn is_rematch_possible(&self, game: GameId, who: Who) -> ServerResult<bool> {
        let Some(GameSetup { participants, .. }) = self.recent_setup(game).await? else {
            return Ok(false);
        };
        let mut is_possible = true;
        for participant in [participants.a, participants.b] {
            is_possible &= self.may_still_play(&participant, who).await?;
            if let Some(other) = participant.who.filter(|&person| person != who) {
                is_possible &= self.is_connected_anywhere(other).await;
            }
        }
        Ok(is_possible)
    }
}
