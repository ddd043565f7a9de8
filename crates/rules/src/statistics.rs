//! How sure a series' score is. The two games on one map are far from independent, since a map can
//! favour a seat, so the unit here is the pair.

/// 95% of a normal distribution is within this many standard deviations of its mean.
const Z_95: f64 = 1.96;

/// The sequential probability ratio test (SPRT) tells "no stronger" from "this many Elo stronger".
pub const SPRT_ELO: f64 = 25.0;
/// How often it may be wrong, either way.
const SPRT_ERROR: f64 = 0.05;

/// Sums over the pairs' scores, each from 0 to 1.
#[derive(Clone, PartialEq)]
pub struct Pairs {
    count: f64,
    sum: f64,
    squares: f64,
}

/// It starts with one lost pair and one won. Without them, a few pairs that all went one way would
/// have no variance, and would look like certainty.
impl Default for Pairs {
    fn default() -> Self {
        Self { count: 2.0, sum: 1.0, squares: 1.0 }
    }
}

impl Pairs {
    pub fn add(&mut self, score: f64) {
        self.count += 1.0;
        self.sum += score;
        self.squares += score * score;
    }

    /// The same pairs from the other bot's side.
    pub fn mirrored(&self) -> Self {
        let Self { count, sum, squares } = *self;
        Self { count, sum: count - sum, squares: count - 2.0 * sum + squares }
    }

    fn mean_and_variance(&self) -> (f64, f64) {
        let mean = self.sum / self.count;
        (mean, self.squares / self.count - mean * mean)
    }

    /// The 95% interval of the score, widened if need be to hold the `observed` one.
    pub fn interval(&self, observed: f64) -> [f64; 2] {
        let (mean, variance) = self.mean_and_variance();
        let margin = Z_95 * (variance / (self.count - 1.0)).sqrt();
        [(mean - margin).clamp(0.0, observed), (mean + margin).clamp(observed, 1.0)]
    }

    /// Whether the first bot is stronger, once a sequential probability ratio test can say.
    pub fn is_stronger(&self) -> Option<bool> {
        let (mean, variance) = self.mean_and_variance();
        // The scores that the two hypotheses expect.
        let even = 0.5;
        let better = 1.0 / (1.0 + 10f64.powf(-SPRT_ELO / 400.0));
        let log_likelihood_ratio =
            self.count * (better - even) * (2.0 * mean - even - better) / (2.0 * variance);
        let threshold = ((1.0 - SPRT_ERROR) / SPRT_ERROR).ln();
        (log_likelihood_ratio.abs() >= threshold).then_some(log_likelihood_ratio > 0.0)
    }
}

/// The rating difference that expects this score. It is infinite at 0 and 1.
pub fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Dice, Seed};

    /// A pair of games that the first bot wins with the given chance each.
    fn pair(dice: &mut Dice, percent: u64) -> f64 {
        (0..2).filter(|_| dice.below(100) < percent).count() as f64 / 2.0
    }

    #[test]
    fn elo_matches_the_usual_table() {
        assert_eq!([0.5, 0.64, 0.25].map(|score| elo(score).round()), [0.0, 100.0, -191.0]);
    }

    #[test]
    fn the_interval_holds_the_true_score_19_times_in_20() {
        let mut dice = Dice::for_map(Seed::default());
        let held = (0..2000).filter(|_| {
            let mut pairs = Pairs::default();
            let mut sum = 0.0;
            for _ in 0..50 {
                let score = pair(&mut dice, 70);
                pairs.add(score);
                sum += score;
            }
            let [low, high] = pairs.interval(sum / 50.0);
            (low..=high).contains(&0.7)
        });
        assert!((1870..1970).contains(&held.count()));
    }

    #[test]
    fn one_won_pair_proves_nothing() {
        let mut pairs = Pairs::default();
        pairs.add(1.0);
        assert!(pairs.interval(1.0)[0] < 0.5);
        assert_eq!(pairs.is_stronger(), None);
    }

    #[test]
    fn the_sequential_test_is_seldom_wrong() {
        let mut dice = Dice::for_map(Seed::default());
        let mut called_stronger = |percent| {
            let verdicts = (0..400).map(|_| {
                let mut pairs = Pairs::default();
                while pairs.is_stronger().is_none() {
                    pairs.add(pair(&mut dice, percent));
                }
                pairs.is_stronger()
            });
            verdicts.filter(|&verdict| verdict == Some(true)).count()
        };
        assert!(called_stronger(50) <= 28);
        assert!(called_stronger(55) >= 380);
    }
}
