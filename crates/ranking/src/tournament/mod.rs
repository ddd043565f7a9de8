//! Who plays whom in a tournament, and who is ahead.

mod games;
mod scoresheet;

use std::time::Duration;

use kob_protocol::{EntrantId, Player};

pub use self::{
    games::{PairingGame, all_games, count_games, pairings},
    scoresheet::Scoresheet,
};

pub struct Entrant {
    pub id: EntrantId,
    pub player: Player,
    pub username: Option<String>,
    /// An estimate of the CPU time that its side of a game takes.
    pub game_seconds: f64,
}

impl Entrant {
    pub fn is_house(&self) -> bool {
        self.player.house.is_some()
    }
}

/// An entrant's [`Entrant::game_seconds`] after one more game. Games vary in length, so it is a
/// moving average, in which the latest counts for a fifth.
pub fn corrected_game_seconds(estimate: f64, latest: Duration) -> f64 {
    estimate * 0.8 + 0.2 * latest.as_secs_f64()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_moves_the_estimate_a_fifth_of_the_way() {
        assert_eq!(corrected_game_seconds(10.0, Duration::from_secs(20)), 12.0);
        assert_eq!(corrected_game_seconds(10.0, Duration::ZERO), 8.0);
    }
}
