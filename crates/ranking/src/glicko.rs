//! Glicko-2, which rates both players and bots. Each game is a rating period of its own.

use kob_protocol::RatingChange;
use kob_rules::{GameResult, PerSeat};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

/// Glicko-2 works in units of this many rating points.
pub(crate) const RATING_SCALE: f64 = 173.7178;
/// With this, a well-known rating becomes provisional again after about a year away.
const DAYS_IN_A_PERIOD: i64 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glicko {
    pub rating: f64,
    /// How uncertain the rating is, in rating points. It falls as games are played.
    pub deviation: f64,
    /// How erratic the results have been.
    pub volatility: f64,
}

impl Glicko {
    pub const NEWCOMER: Self = Self { rating: 1500.0, deviation: 350.0, volatility: 0.06 };

    /// `opponent` is as it was before the game.
    pub fn after_game(self, opponent: Self, result: GameResult) -> Self {
        let outcome = match result {
            GameResult::Win => Outcomes::WIN,
            GameResult::Draw => Outcomes::DRAW,
            GameResult::Loss => Outcomes::LOSS,
        };
        let config = Glicko2Config::new();
        let (after, _) = glicko2(&self.for_library(), &opponent.for_library(), &outcome, &config);
        Self { rating: after.rating, deviation: after.deviation, volatility: after.volatility }
    }

    /// The rating after some time without a game. For each whole rating period its deviation grows,
    /// up to a newcomer's.
    pub fn after_days_away(self, days: i64) -> Self {
        let periods = (days.max(0) / DAYS_IN_A_PERIOD) as f64;
        let growth = periods.sqrt() * self.volatility * RATING_SCALE;
        let grown = self.deviation.hypot(growth).min(Self::NEWCOMER.deviation);
        Self { deviation: grown.max(self.deviation), ..self }
    }

    /// Ratings are stored exactly, and shown as whole numbers.
    pub fn rounded(self) -> i32 {
        self.rating.round() as i32
    }

    fn for_library(self) -> Glicko2Rating {
        let Self { rating, deviation, volatility } = self;
        Glicko2Rating { rating, deviation, volatility }
    }
}

/// What a game did to each seat's rating, as it is shown.
pub fn rating_changes(before: PerSeat<Glicko>, after: PerSeat<Glicko>) -> PerSeat<RatingChange> {
    PerSeat::from_fn(|seat| RatingChange {
        before: before[seat].rounded(),
        after: after[seat].rounded(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newcomer_starts_where_glicko_2_says() {
        assert_eq!(Glicko::NEWCOMER.for_library(), Glicko2Rating::new());
    }

    #[test]
    fn rating_each_side_alone_gives_exactly_what_rating_both_at_once_does() {
        let games = [
            (GameResult::Win, Outcomes::WIN),
            (GameResult::Win, Outcomes::WIN),
            (GameResult::Draw, Outcomes::DRAW),
            (GameResult::Loss, Outcomes::LOSS),
        ];
        let mut a = Glicko::NEWCOMER;
        let mut b = Glicko { rating: 1873.4, deviation: 81.5, volatility: 0.0599 };
        for (result, outcome) in games.into_iter().cycle().take(200) {
            let both = glicko2(&a.for_library(), &b.for_library(), &outcome, &Glicko2Config::new());
            (a, b) = (a.after_game(b, result), b.after_game(a, result.opposite()));
            assert_eq!((a.for_library(), b.for_library()), both);
        }
    }

    #[test]
    fn each_period_away_grows_the_deviation_as_glicko_2_defines() {
        let known = Glicko { deviation: 60.0, ..Glicko::NEWCOMER };
        let mut by_the_library = known.for_library();
        for _ in 0..91 {
            by_the_library = skillratings::glicko2::decay_deviation(&by_the_library);
        }
        assert!((known.after_days_away(365).deviation - by_the_library.deviation).abs() < 1e-6);
        assert_eq!(known.after_days_away(3), known);
        assert_eq!(known.after_days_away(100_000).deviation, 350.0);
    }

    #[test]
    fn a_change_is_shown_to_the_nearest_point() {
        let rated = |rating| Glicko { rating, ..Glicko::NEWCOMER };
        let before = PerSeat::new(1499.5, 1500.49).map(rated);
        let after = PerSeat::new(1662.3, 1337.7).map(rated);
        let changes = rating_changes(before, after);
        assert_eq!(changes.a, RatingChange { before: 1500, after: 1662 });
        assert_eq!(changes.b, RatingChange { before: 1500, after: 1338 });
    }
}
