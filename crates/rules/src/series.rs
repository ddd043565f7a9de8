//! A series of games between two bots, in pairs on one map with the seats swapped. `kob match` and
//! the workshop both play and score by it.

use crate::{GameResult, Loser, Seat, Seed, statistics::Pairs};

/// The gap between the seeds of a series' maps. It is large, so that two series with nearby seeds
/// share no map.
const SEED_STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;

/// A game's own seed, and the first bot's seat. Games 0 and 1 share a map, with the first bot as A
/// and then as B; and so on.
pub fn seed_and_seat(series: Seed, game: u64) -> (Seed, Seat) {
    let pair = game / 2;
    let seed = series.plus(pair.wrapping_mul(SEED_STRIDE));
    let seat = Seat::BOTH[(game % 2) as usize];
    (seed, seat)
}

/// A series so far, from the first bot's side. Games must be added in order.
#[derive(Clone, Default, PartialEq)]
pub struct Score {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pairs: Pairs,
    /// The score of the first game on a map, until the second is played.
    unpaired: Option<f64>,
}

/// How the first bot of a series compares with the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Better,
    Worse,
    NotClear,
}

impl Score {
    /// Adds a game in which the first bot had `seat`.
    pub fn add(&mut self, loser: Option<Loser>, seat: Seat) {
        let (count, score) = match loser.map(|loser| loser.result_for(seat)) {
            Some(GameResult::Win) => (&mut self.wins, 1.0),
            Some(GameResult::Loss) => (&mut self.losses, 0.0),
            Some(GameResult::Draw) | None => (&mut self.draws, 0.5),
        };
        *count += 1;
        match self.unpaired.take() {
            Some(first) => self.pairs.add((first + score) / 2.0),
            None => self.unpaired = Some(score),
        }
    }

    pub fn games(&self) -> u64 {
        self.wins + self.losses + self.draws
    }

    /// From 0 to 1, with a draw as half a win. It is even until a game is played.
    pub fn share(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => (self.wins as f64 + self.draws as f64 / 2.0) / games as f64,
        }
    }

    /// The 95% interval of [`Self::share`].
    pub fn interval(&self) -> [f64; 2] {
        self.pairs.interval(self.share())
    }

    /// What the sequential test says, once it can.
    pub fn is_stronger(&self) -> Option<bool> {
        self.pairs.is_stronger()
    }

    pub fn verdict(&self) -> Verdict {
        match self.interval() {
            [low, _] if low > 0.5 => Verdict::Better,
            [_, high] if high < 0.5 => Verdict::Worse,
            _ => Verdict::NotClear,
        }
    }

    /// Whether the series may stop early. The interval alone is not enough: looked at after every
    /// pair, it would sooner or later tell two equal bots apart.
    pub fn is_decided(&self) -> bool {
        if self.unpaired.is_some() {
            return false;
        }
        match self.verdict() {
            Verdict::Better => self.pairs.is_stronger() == Some(true),
            Verdict::Worse => self.pairs.mirrored().is_stronger() == Some(true),
            Verdict::NotClear => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;

    /// Up to 100 games, each of which the first bot wins with the given chance.
    fn series(dice: &mut Dice, percent: u64) -> Score {
        let mut score = Score::default();
        while score.games() < 100 && !score.is_decided() {
            score.add(Some(if dice.below(100) < percent { Loser::B } else { Loser::A }), Seat::A);
        }
        score
    }

    #[test]
    fn a_one_sided_series_stops_early_either_way() {
        let mut dice = Dice::for_map(Seed::default());
        let ends = [100, 0].map(|percent| series(&mut dice, percent));
        let ends = ends.map(|score| (score.verdict(), score.games()));
        assert_eq!(ends, [(Verdict::Better, 24), (Verdict::Worse, 24)]);
    }

    #[test]
    fn stopping_early_does_not_tell_equal_bots_apart() {
        let mut dice = Dice::for_map(Seed::default());
        let wrong = (0..2000).filter(|_| series(&mut dice, 50).verdict() != Verdict::NotClear);
        assert!(wrong.count() <= 120);
    }
}
