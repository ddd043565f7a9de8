//! Rating a new bot from all of its games at once.
//!
//! Glicko-2 judges a game by the opponent's rating on the day. When a class enters together, those
//! ratings are still guesses. So after each game of a bot's first placement, its rating becomes the one
//! that best explains all of its results, given what is known of its opponents by now.

use kob_protocol::{PLACEMENT_GAMES, Results};
use kob_rules::GameResult;

use super::BotRating;
use crate::glicko::{Glicko, RATING_SCALE};

const HALVINGS: usize = 30;
/// No rating of a placement is further than this from a newcomer's.
const WIDEST_GAP: f64 = 4000.0;

/// A bot's games against one opponent, with that opponent's present rating.
pub struct Meeting {
    pub opponent_rating: f64,
    pub results: Results,
}

impl BotRating {
    /// `games` are those of all its versions. A later version's meetings are mixed with an earlier one's.
    pub fn is_in_its_first_placement(&self, games: i32) -> bool {
        self.version_games == games && games <= PLACEMENT_GAMES
    }

    /// `self` is the bot after a game that it began at `rating_before`, and `meetings` include that game.
    pub fn refitted(self, rating_before: f64, result: GameResult, meetings: &[Meeting]) -> Self {
        let likeliest = likeliest_rating(meetings);
        // Nobody would believe a win that cost points. The next games make up the difference.
        let rating = match result {
            GameResult::Win => likeliest.max(rating_before + 1.0),
            GameResult::Draw => likeliest,
            GameResult::Loss => likeliest.min(rating_before - 1.0),
        };
        Self { glicko: Glicko { rating, ..self.glicko }, ..self }
    }
}

/// The rating at which the points that it won beyond expectation balance the pull towards a newcomer's.
fn likeliest_rating(meetings: &[Meeting]) -> f64 {
    let Glicko { rating: start, deviation, .. } = Glicko::NEWCOMER;
    let surplus = |rating: f64, meeting: &Meeting| {
        let chance = 1.0 / (1.0 + ((meeting.opponent_rating - rating) / RATING_SCALE).exp());
        meeting.results.points() - chance * f64::from(meeting.results.games())
    };
    let (mut low, mut high) = (start - WIDEST_GAP, start + WIDEST_GAP);
    for _ in 0..HALVINGS {
        let rating = f64::midpoint(low, high);
        let pull = (rating - start) * RATING_SCALE / deviation.powi(2);
        let surplus: f64 = meetings.iter().map(|meeting| surplus(rating, meeting)).sum();
        if surplus > pull { low = rating } else { high = rating }
    }
    f64::midpoint(low, high)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meeting(opponent_rating: f64, wins: i32, losses: i32) -> Meeting {
        Meeting { opponent_rating, results: Results { wins, draws: 0, losses } }
    }

    #[test]
    fn three_wins_in_four_are_worth_about_190_points() {
        let rating = likeliest_rating(&[meeting(2000.0, 3000, 1000)]);
        assert!((rating - 2190.8).abs() < 1.0, "{rating}");
    }

    #[test]
    fn a_win_never_costs_points_and_a_loss_never_earns_any() {
        let after = |before, result| {
            BotRating::NEWCOMER.refitted(before, result, &[meeting(1500.0, 1, 1)]).glicko.rating
        };
        assert!(after(1700.0, GameResult::Win) > 1700.0);
        assert!(after(1300.0, GameResult::Loss) < 1300.0);
    }
}
