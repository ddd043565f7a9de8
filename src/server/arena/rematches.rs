use std::time::Duration;

use tokio::time::Instant;

use super::{Arena, lobby::Lobby, table::Pairing};
use crate::{
    protocol::{BotId, ErrorCode, FromServer, GameEnd, GameId},
    rules::{PerSeat, Seat},
    server::{Reply, require, tokens::Who},
};

const LIFETIME: Duration = Duration::from_secs(10 * 60);

/// A game that has just ended, and who wants to play it again.
pub struct Rematch {
    pairing: Pairing,
    asked: PerSeat<bool>,
    ended_at: Instant,
}

impl Lobby {
    pub fn offer_rematch(&mut self, mut pairing: Pairing, end: &GameEnd) {
        while let Some(oldest) = self.rematches.first_entry()
            && oldest.get().ended_at.elapsed() > LIFETIME
        {
            oldest.remove();
        }
        if let Some(ratings) = end.ratings {
            for seat in Seat::BOTH {
                pairing.entrants[seat].player.rating = Some(ratings[seat].after);
            }
        }
        let rematch = Rematch { pairing, asked: PerSeat::default(), ended_at: Instant::now() };
        self.rematches.insert(end.game, rematch);
    }

    /// A person's seat in a game that has just ended.
    pub fn recent_seat(&self, game: GameId, who: Who) -> Option<Seat> {
        self.rematches.get(&game)?.pairing.seat_of(who)
    }

    pub fn bots_of_rematch(&self, game: GameId) -> Vec<BotId> {
        let Some(Rematch { pairing, .. }) = self.rematches.get(&game) else { return Vec::new() };
        let bots =
            Seat::BOTH.into_iter().filter_map(|seat| pairing.entrants[seat].player.bot.as_ref());
        bots.map(|bot| bot.id).collect()
    }

    /// It starts once everyone who played has asked. It is unrated, and two people swap seats.
    pub fn ask_for_rematch(&mut self, arena: &Arena, game: GameId, who: Who) -> Reply<()> {
        self.require_free(who)?;
        let seat = self.recent_seat(game, who).ok_or(ErrorCode::RematchGone)?;
        let rematch = self.rematches.get_mut(&game).ok_or(ErrorCode::RematchGone)?;
        require(rematch.ended_at.elapsed() <= LIFETIME, ErrorCode::RematchGone)?;
        rematch.asked[seat] = true;
        let (agreed, mut pairing) = (rematch.asked[seat.other()], rematch.pairing.clone());

        if let Some(other) = pairing.entrants[seat.other()].who {
            let is_free = self.is_connected(other) && self.require_free(other).is_ok();
            require(is_free, ErrorCode::RematchGone)?;
            if !agreed {
                for person in [who, other] {
                    self.tell(person, &FromServer::Rematch { game, seat });
                }
                return Ok(());
            }
            std::mem::swap(&mut pairing.entrants.a, &mut pairing.entrants.b);
        }
        self.rematches.remove(&game);
        self.seat(arena, Pairing { rated: false, ..pairing });
        Ok(())
    }
}
