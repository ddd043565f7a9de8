//! The ladder's own rating and pairing, on bots whose true strength is known.

use std::collections::BTreeMap;

use kob_protocol::{LadderState, PLACEMENT_GAMES, Results};
use kob_rules::{Dice, GameResult, Seed};

use super::{
    BotRating, Meeting,
    pairing::{Candidate, NEIGHBOURS, pick_opponent},
};

const BOTS: usize = 100;
const LADDERS: u64 = 20;

struct Ladder {
    /// On the scale of ratings, weakest first.
    strengths: Vec<f64>,
    ratings: Vec<BotRating>,
    /// For each bot, by opponent.
    records: Vec<BTreeMap<usize, Results>>,
    games: usize,
    dice: Dice,
}

impl Ladder {
    fn settled(seed: u64) -> Self {
        Self::after(seed, usize::MAX)
    }

    /// Strengths are about normal, with a standard deviation of 300.
    fn after(seed: u64, games_a_bot: usize) -> Self {
        let mut dice = Dice::for_map(Seed::from_bits(seed));
        let mut strength =
            || 1500.0 + 300.0 * (0..12).map(|_| random_fraction(&mut dice) - 0.5).sum::<f64>();
        let mut strengths: Vec<_> = (0..BOTS).map(|_| strength()).collect();
        strengths.sort_by(f64::total_cmp);
        let mut ladder = Self {
            strengths,
            ratings: vec![BotRating::NEWCOMER; BOTS],
            records: vec![BTreeMap::new(); BOTS],
            games: 0,
            dice,
        };
        let mut order: Vec<_> = (0..BOTS).collect();
        order.sort_by_cached_key(|_| ladder.dice.below(1 << 32));
        while 2 * ladder.games / BOTS < games_a_bot {
            let waiting = order.iter().copied().filter(|&bot| ladder.ratings[bot].wants_games(0));
            let Some(bot) = waiting.min_by_key(|&bot| ladder.ratings[bot].version_games) else {
                break;
            };
            ladder.play_pair(bot);
        }
        ladder
    }

    fn rating(&self, bot: usize) -> f64 {
        self.ratings[bot].glicko.rating
    }

    /// Weakest first.
    fn ranking(&self) -> Vec<usize> {
        let mut bots: Vec<_> = (0..BOTS).collect();
        bots.sort_by(|&a, &b| self.rating(a).total_cmp(&self.rating(b)));
        bots
    }

    fn place_of(&self, bot: usize) -> usize {
        self.ranking().iter().position(|&other| other == bot).unwrap()
    }

    /// Two games against one opponent, as the scheduler plans them.
    fn play_pair(&mut self, bot: usize) {
        let place = self.place_of(bot);
        let mut near = self.ranking();
        near.truncate(place + 1 + NEIGHBOURS as usize);
        near.remove(place);
        near.drain(..place.saturating_sub(NEIGHBOURS as usize));
        let candidate = |&other: &usize| Candidate {
            rating: self.rating(other),
            cpu_seconds: 1.0,
            wants_games: self.ratings[other].wants_games(0),
        };
        let candidates: Vec<_> = near.iter().map(candidate).collect();
        let random = random_fraction(&mut self.dice);
        let other = near[pick_opponent(self.rating(bot), &candidates, random).unwrap()];
        for _ in 0..2 {
            let gap = self.strengths[other] - self.strengths[bot];
            let chance_to_win = 1.0 / (1.0 + 10f64.powf(gap / 400.0));
            let result = if random_fraction(&mut self.dice) < chance_to_win {
                GameResult::Win
            } else {
                GameResult::Loss
            };
            let (mine, theirs) = (self.ratings[bot], self.ratings[other]);
            self.ratings[bot] = self.rated(bot, mine, other, theirs, result);
            self.ratings[other] = self.rated(other, theirs, bot, mine, result.opposite());
            self.games += 1;
        }
    }

    fn rated(
        &mut self,
        bot: usize,
        before: BotRating,
        other: usize,
        theirs: BotRating,
        result: GameResult,
    ) -> BotRating {
        self.records[bot].entry(other).or_default().add(result, 1);
        let after = before.after_game(&theirs, result, false);
        if !after.is_in_its_first_placement(
            self.records[bot].values().map(|results| results.games()).sum(),
        ) {
            return after;
        }
        let meeting = |(&opponent, &results): (&usize, &Results)| {
            let opponent_rating =
                if opponent == other { theirs.glicko.rating } else { self.rating(opponent) };
            Meeting { opponent_rating, results }
        };
        after.refitted(
            before.glicko.rating,
            result,
            &self.records[bot].iter().map(meeting).collect::<Vec<_>>(),
        )
    }

    /// Spearman's correlation between the ranking and the true order: 1 if they are the same.
    fn spearman(&self) -> f64 {
        let misplaced = self.ranking().into_iter().enumerate();
        let squares: usize = misplaced.map(|(place, bot)| place.abs_diff(bot).pow(2)).sum();
        1.0 - 6.0 * squares as f64 / (BOTS * (BOTS * BOTS - 1)) as f64
    }
}

fn random_fraction(dice: &mut Dice) -> f64 {
    dice.below(1 << 32) as f64 / (1u64 << 32) as f64
}

/// The least, the median and the most.
fn spread(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    [0, values.len() / 2, values.len() - 1].map(|index| values[index])
}

#[test]
fn a_hundred_bots_are_ranked_within_sixty_games_each_and_then_rest() {
    let ladders: Vec<_> = (0..LADDERS).map(Ladder::settled).collect();
    let spearman = spread(ladders.iter().map(Ladder::spearman));
    let games = spread(ladders.iter().map(|ladder| 2.0 * ladder.games as f64 / BOTS as f64));
    println!("Spearman {spearman:.3?} after {games:.1?} games a bot");
    assert!(spearman[0] >= 0.95 && games[2] <= 60.0);
}

#[test]
fn a_hundred_new_bots_have_a_rough_order_by_14_games_each_and_a_good_one_by_40() {
    for (games, target) in [(14, 0.90), (40, 0.97)] {
        let spearman = spread((0..LADDERS).map(|seed| Ladder::after(seed, games).spearman()));
        println!("Spearman {spearman:.3?} after {games} games a bot");
        assert!(spearman[1] >= target);
    }
}

#[test]
fn a_much_improved_version_climbs_to_its_place_during_placement() {
    let bot = 9;
    let deserved = 89;
    let places = spread((0..LADDERS).map(|seed| {
        let mut ladder = Ladder::settled(seed);
        ladder.strengths[bot] = ladder.strengths[deserved];
        ladder.ratings[bot] = ladder.ratings[bot].for_a_new_version();
        while ladder.ratings[bot].state == LadderState::Placing {
            ladder.play_pair(bot);
        }
        assert_eq!(ladder.ratings[bot].version_games, PLACEMENT_GAMES);
        (BOTS - ladder.place_of(bot)) as f64
    }));
    println!("from 91st, with the strength of the 11th, it is placed {places:?}");
    assert!((6.0..=16.0).contains(&places[1]) && places[2] <= 30.0);
}

#[test]
fn a_bot_that_always_loses_stops_asking_for_games() {
    let mut loser = BotRating::NEWCOMER;
    let opponent = Ladder::settled(0).ratings[0];
    while loser.wants_games(0) && loser.version_games < 1000 {
        loser = loser.after_game(&opponent, GameResult::Loss, false);
    }
    assert_eq!((loser.state, loser.version_games), (LadderState::Settled, 60));
}
