//! The ratings of people, which come from rated live games.

use kob_protocol::{Results, Standing};
use kob_rules::{Loser, PerSeat};

use crate::glicko::Glicko;

/// A player's rating is provisional while its deviation is above this.
const PROVISIONAL_DEVIATION: f64 = 110.0;

/// Both players' ratings after a game.
pub fn rate_game(before: PerSeat<Glicko>, loser: Loser) -> PerSeat<Glicko> {
    PerSeat::from_fn(|seat| before[seat].after_game(before[seat.other()], loser.result_for(seat)))
}

pub fn standing(glicko: Glicko, results: Results, rank: u64) -> Standing {
    Standing {
        rank,
        rating: glicko.rounded(),
        provisional: glicko.deviation > PROVISIONAL_DEVIATION,
        games: results.games(),
        results,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_game_moves_two_newcomers_by_162_points_unless_it_is_drawn() {
        let newcomers = PerSeat::new(Glicko::NEWCOMER, Glicko::NEWCOMER);
        let ratings_after = |loser| rate_game(newcomers, loser).map(Glicko::rounded);
        assert_eq!(ratings_after(Loser::B), PerSeat::new(1662, 1338));
        assert_eq!(ratings_after(Loser::A), PerSeat::new(1338, 1662));
        assert_eq!(ratings_after(Loser::Both), PerSeat::new(1500, 1500));
    }

    #[test]
    fn a_rating_is_provisional_until_its_deviation_falls_to_110() {
        let is_provisional = |deviation| {
            let glicko = Glicko { deviation, ..Glicko::NEWCOMER };
            standing(glicko, Results::default(), 1).provisional
        };
        assert!(is_provisional(110.1));
        assert!(!is_provisional(110.0));
    }
}
