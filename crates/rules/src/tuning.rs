//! Searches for the best values of several constants at once, by SPSA.
//!
//! Each trial nudges every constant up or down at random, plays the bot with those nudges against
//! the bot with the opposite ones, and moves the values towards whichever did better. The last quarter
//! of the games is played on maps that the search has not seen, and gives the verdict.
//!
//! A search is its settings and the results so far, so saving those is enough to resume it.

use serde::{Deserialize, Serialize};

use crate::{Dice, GameResult, Loser, Score, Seat, Seed};

/// The games of one step are played at once. It is fixed, so that no result depends on the cores.
const GAMES_A_STEP: usize = 8;
/// These two are shares of a constant's range, at the first trial. Both shrink as the search goes on.
const FIRST_NUDGE: f64 = 0.25;
const FIRST_STRIDE: f64 = 0.12;
/// The trials after which the stride has fallen to about two thirds.
const SETTLING_TRIALS: f64 = 25.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TunedConstant {
    pub name: String,
    pub low: f64,
    pub high: f64,
    pub start: f64,
    pub is_whole: bool,
}

impl TunedConstant {
    /// It runs upwards, between numbers that a float holds exactly. A whole constant's has whole ends.
    pub fn has_a_valid_range(&self) -> bool {
        let is_valid = |end: f64| end.abs() <= 1e15 && (!self.is_whole || end.fract() == 0.0);
        self.high - self.low >= 1e-9 && is_valid(self.low) && is_valid(self.high)
    }

    /// As Rhai code, for a share of the way from `low` to `high`. `rounding` is from 0 to 1.
    fn literal(&self, share: f64, rounding: f64) -> String {
        let value = self.low + share.clamp(0.0, 1.0) * (self.high - self.low);
        if self.is_whole {
            return ((value + rounding).floor().min(self.high) as i64).to_string();
        }
        // About a thousandth of the range.
        let decimals = (3.0 - (self.high - self.low).log10()).ceil().max(1.0) as usize;
        format!("{value:.decimals$}")
    }

    /// A smaller nudge than half of one would often leave a whole number as it is.
    fn nudge(&self, usual: f64) -> f64 {
        if self.is_whole { usual.max(0.5 / (self.high - self.low)) } else { usual }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub constants: Vec<TunedConstant>,
    pub seed: Seed,
    pub games: usize,
    /// With one, both sides of a trial play it. Without, they play each other, which takes half the games.
    pub has_opponent: bool,
    /// For the first bot of each game so far.
    pub results: Vec<GameResult>,
}

/// Values are Rhai literals, one for each constant.
#[derive(Clone, Debug, PartialEq)]
pub struct TuningGame {
    /// In the series that [`Tuning::seed`] gives.
    pub number: u64,
    pub first: Vec<String>,
    /// `None` for the opponent or, if there is none, the bot as it was.
    pub second: Option<Vec<String>>,
}

impl Tuning {
    fn games_a_trial(&self) -> usize {
        if self.has_opponent { 4 } else { 2 }
    }

    pub fn trials(&self) -> usize {
        (3 * self.games / 4 / self.games_a_trial()).max(1)
    }

    pub fn search_games(&self) -> usize {
        self.trials() * self.games_a_trial()
    }

    /// The games that were asked for, in whole trials and pairs.
    pub fn planned_games(&self) -> usize {
        self.search_games()
            + self.games.saturating_sub(self.search_games()).next_multiple_of(2).max(2)
    }

    /// The next step's, or none at the end. Add all of their results before asking again.
    pub fn next_games(&self) -> Vec<TuningGame> {
        let played = self.results.len();
        if played >= self.search_games() {
            let best = self.best();
            let numbers = (played..self.planned_games()).take(GAMES_A_STEP);
            return numbers
                .map(|number| TuningGame {
                    number: number as u64,
                    first: best.clone(),
                    second: None,
                })
                .collect();
        }
        let shares = self.path().pop().unwrap_or_default();
        let game = |index: usize| {
            let trial = index / self.games_a_trial();
            let [up, down] = [1.0, -1.0].map(|side| self.nudged(&shares, trial, side));
            // Both sides of a trial have the same map.
            let number = (2 * trial + index % 2) as u64;
            match (self.has_opponent, index % 4) {
                (false, _) => TuningGame { number, first: up, second: Some(down) },
                (true, 0 | 1) => TuningGame { number, first: up, second: None },
                (true, _) => TuningGame { number, first: down, second: None },
            }
        };
        (played..self.search_games()).take(GAMES_A_STEP).map(game).collect()
    }

    /// For each constant, which way the trial nudges it and how it rounds it.
    fn draws(&self, trial: usize) -> impl Iterator<Item = (f64, f64)> {
        let mut dice = Dice::for_turn(self.seed.plus(trial as u64), Seat::A, 0);
        self.constants
            .iter()
            .map(move |_| (2.0 * dice.below(2) as f64 - 1.0, dice.below(1000) as f64 / 1000.0))
    }

    fn nudged(&self, shares: &[f64], trial: usize, side: f64) -> Vec<String> {
        let usual = FIRST_NUDGE / (1.0 + trial as f64 / SETTLING_TRIALS).powf(0.101);
        let each = self.constants.iter().zip(shares).zip(self.draws(trial));
        each.map(|((constant, share), (way, rounding))| {
            constant.literal(share + side * way * constant.nudge(usual), rounding)
        })
        .collect()
    }

    /// Where each constant was in its range, from 0 to 1: at the start, and after each trial.
    pub fn path(&self) -> Vec<Vec<f64>> {
        let at_the_start = |constant: &TunedConstant| {
            ((constant.start - constant.low) / (constant.high - constant.low)).clamp(0.0, 1.0)
        };
        let mut shares: Vec<_> = self.constants.iter().map(at_the_start).collect();
        let mut path = vec![shares.clone()];
        let searched = &self.results[..self.results.len().min(self.search_games())];
        for (trial, results) in searched.chunks_exact(self.games_a_trial()).enumerate() {
            let mean = |results: &[GameResult]| {
                results.iter().map(|result| f64::from(result.sign())).sum::<f64>() / 2.0
            };
            let lead_of_up = mean(&results[..2]) - mean(&results[2..]);
            let stride = FIRST_STRIDE / (1.0 + trial as f64 / SETTLING_TRIALS).powf(0.602);
            for (share, (way, _)) in shares.iter_mut().zip(self.draws(trial)) {
                *share = (*share + stride * way * lead_of_up).clamp(0.0, 1.0);
            }
            path.push(shares.clone());
        }
        path
    }

    /// The mean of the later half of the path, which is steadier than its end.
    pub fn best(&self) -> Vec<String> {
        let path = self.path();
        let later = &path[path.len() / 2..];
        let mean = |index: usize| {
            later.iter().map(|shares| shares[index]).sum::<f64>() / later.len() as f64
        };
        self.constants
            .iter()
            .enumerate()
            .map(|(index, constant)| constant.literal(mean(index), 0.5))
            .collect()
    }

    /// That of [`Self::best`], on the fresh maps so far.
    pub fn verdict(&self) -> Score {
        let mut score = Score::default();
        for result in self.results.iter().skip(self.search_games()) {
            let loser = match result {
                GameResult::Win => Loser::B,
                GameResult::Draw => Loser::Both,
                GameResult::Loss => Loser::A,
            };
            score.add(Some(loser), Seat::A);
        }
        score
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::Verdict;

    const BEST: [f64; 3] = [7.0, -0.4, 30.0];
    const SPOILED: [f64; 3] = [1.0, 0.9, 95.0];

    fn tuning(seed: u64, games: usize, has_opponent: bool) -> Tuning {
        let ranges =
            [("DEPTH", 0.0, 10.0, true), ("WEIGHT", -1.0, 1.0, false), ("ROOM", 0.0, 100.0, false)];
        let constant = |((name, low, high, is_whole), start): ((&str, _, _, _), _)| TunedConstant {
            name: name.to_owned(),
            low,
            high,
            start,
            is_whole,
        };
        let constants = ranges.into_iter().zip(SPOILED).map(constant).collect();
        Tuning { constants, seed: Seed::from_bits(seed), games, has_opponent, results: Vec::new() }
    }

    /// A constant that is half of its range off costs 150 Elo.
    fn elo(values: &[f64]) -> f64 {
        let off = values
            .iter()
            .zip(BEST)
            .zip([10.0, 2.0, 100.0])
            .map(|((value, best), range)| ((value - best) / range).powi(2));
        -600.0 * off.sum::<f64>()
    }

    fn numbers(literals: &[String]) -> Vec<f64> {
        literals.iter().map(|literal| literal.parse().unwrap()).collect()
    }

    /// Gives every game that it played.
    fn run(tuning: &mut Tuning, strength: fn(&[f64]) -> f64) -> Vec<TuningGame> {
        let mut dice = Dice::for_map(tuning.seed);
        let mut all = Vec::new();
        while tuning.results.len() < tuning.planned_games() {
            for game in tuning.next_games() {
                let second = game.second.as_deref().map_or(SPOILED.to_vec(), numbers);
                let chance = 1.0
                    / (1.0
                        + 10f64
                            .powf((strength(&second) - strength(&numbers(&game.first))) / 400.0));
                tuning.results.push(if (dice.below(1000) as f64) < 1000.0 * chance {
                    GameResult::Win
                } else {
                    GameResult::Loss
                });
                all.push(game);
            }
        }
        all
    }

    #[test]
    fn it_recovers_constants_that_were_spoiled() {
        for (seed, has_opponent, most_lost) in
            (0..10).flat_map(|seed| [(seed, false, 60.0), (seed, true, 200.0)])
        {
            let mut tuning = tuning(seed, 1000, has_opponent);
            run(&mut tuning, elo);
            let lost = -elo(&numbers(&tuning.best()));
            assert!(-elo(&SPOILED) > 700.0 && lost < most_lost, "seed {seed}: {lost:.0} Elo short");
            assert_eq!(tuning.verdict().verdict(), Verdict::Better);
        }
    }

    #[test]
    fn the_verdict_has_its_own_maps_and_reports_no_luck_of_the_search() {
        let mut claims = 0;
        for seed in 0..100 {
            let mut tuning = tuning(seed, 200, seed % 2 == 0);
            let games = run(&mut tuning, |_| 0.0);
            let (search, verdict) = games.split_at(tuning.search_games());
            let searched: HashSet<_> = search.iter().map(|game| game.number / 2).collect();
            assert!(
                games.len() == 200
                    && verdict.iter().all(|game| !searched.contains(&(game.number / 2)))
            );
            claims += usize::from(tuning.verdict().verdict() == Verdict::Better);
        }
        assert!(
            claims <= 7,
            "{claims} of 100 searches over constants that do nothing claimed a gain"
        );
    }

    #[test]
    fn values_keep_their_type_and_their_range() {
        for game in run(&mut tuning(1, 400, false), |values| values[0] * 100.0) {
            assert!((0..=10).contains(&game.first[0].parse::<i64>().unwrap()));
            assert!(game.first[1].contains('.') && numbers(&game.first)[1].abs() <= 1.0);
        }
    }
}
