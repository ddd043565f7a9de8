//! The lobby's account of the tables, from when a game is agreed until its players are free.

use kob_protocol::{GameId, LiveGame};
use kob_rules::{PerSeat, Seat, WallCount};
use kob_store::NodeId;
use serde::{Deserialize, Serialize};

use super::{Entrant, desk::Desk, plan::Plan};
use crate::{
    access::Who,
    common::{ServerResult, random_bits},
    live::lobby::Entry,
};

#[derive(Clone, Serialize, Deserialize)]
pub struct Pairing {
    pub entrants: PerSeat<Entrant>,
    pub walls: WallCount,
    pub rated: bool,
}

impl Pairing {
    pub fn in_random_seats(first: Entrant, second: Entrant, walls: WallCount) -> Self {
        let seat = Seat::BOTH[random_bits().unwrap_or_default() as usize % 2];
        Self { entrants: PerSeat::seen_from(seat, first, second), walls, rated: false }
    }

    pub fn seat_of(&self, who: Who) -> Option<Seat> {
        self.entrants.seat_where(|entrant| entrant.who == Some(who))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TableId(u64);

/// Where a table is, and who sits at it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Venue {
    pub table: TableId,
    pub node: NodeId,
    seats: PerSeat<Option<Who>>,
    /// `None` before it starts, and in a plan, which is made before that.
    pub game: Option<GameId>,
}

impl Entry for Venue {
    const KIND: &'static str = "venue";
    type Key = TableId;
}

impl Venue {
    pub fn started(self, game: GameId) -> Self {
        Self { game: Some(game), ..self }
    }

    pub fn people(self) -> impl Iterator<Item = Who> {
        [self.seats.a, self.seats.b].into_iter().flatten()
    }

    pub fn seats(self, who: Who) -> bool {
        self.people().any(|person| person == who)
    }
}

/// A game that has started.
#[derive(Serialize, Deserialize)]
pub struct Listed {
    pub venue: Venue,
    pub game: LiveGame,
}

impl Entry for Listed {
    const KIND: &'static str = "live";
    type Key = GameId;
}

impl Desk<'_> {
    /// The table is on this node. The caller has checked that its people are free.
    pub async fn seat(&mut self, pairing: Pairing) -> ServerResult<()> {
        let seats = pairing.entrants.as_ref().map(|entrant| entrant.who);
        let (table, node) = (TableId(random_bits()?), self.arena.0.node);
        let venue = Venue { table, node, seats, game: None };
        for who in venue.people() {
            self.clear_plans(who).await?;
            self.set_plan(who, Some(Plan::Seated(venue))).await?;
        }
        self.entries.put(&table, &venue).await?;
        self.table_to_open = Some((venue, pairing));
        Ok(())
    }

    pub async fn list_as_live(&mut self, venue: Venue, game: LiveGame) -> ServerResult<()> {
        let id = game.id;
        // It is gone if the others have taken this node for dead.
        if self.entries.get::<Venue>(&venue.table).await?.is_some() {
            let venue = venue.started(id);
            self.entries.put(&venue.table, &venue).await?;
            self.entries.put(&id, &Listed { venue, game }).await?;
        }
        Ok(())
    }

    /// Frees a table's people. If it is unlisted already, they may be at another by now.
    pub async fn unseat(&mut self, table: TableId, next: Option<Plan>) -> ServerResult<()> {
        let Some(venue) = self.entries.get::<Venue>(&table).await? else { return Ok(()) };
        self.entries.remove::<Venue>(&table).await?;
        if let Some(game) = venue.game {
            self.entries.remove::<Listed>(&game).await?;
        }
        for who in venue.people() {
            self.set_plan(who, next.clone()).await?;
        }
        Ok(())
    }
}
