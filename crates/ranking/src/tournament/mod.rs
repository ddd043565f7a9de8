//! Who plays whom in a tournament, and who is ahead. A list of entrants is always in the order of
//! their seeds, and a list of matches in the order of their numbers.

mod estimate;
mod knockout;
mod matches;
mod plan;
pub mod show;
#[cfg(test)]
mod simulation;
mod standings;
mod swiss;

use kob_protocol::{EntrantId, Player};

pub use self::{
    estimate::{corrected_game_seconds, seconds_left},
    matches::{Match, as_known_before},
    plan::Plan,
    standings::{Scoresheet, standings},
};

#[derive(Clone)]
pub struct Entrant {
    pub id: EntrantId,
    pub player: Player,
    pub username: Option<String>,
    /// An estimate of the CPU time that its side of a game takes.
    pub game_seconds: f64,
    /// Only a format with rounds lists such an entrant, whose played matches stand.
    pub is_removed: bool,
}

impl Entrant {
    pub fn is_house(&self) -> bool {
        self.player.house.is_some()
    }
}

/// Two entrants that are to meet, or one that has a bye.
type Pairing = (EntrantId, Option<EntrantId>);
