use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{
    game::Played,
    statistics::{Pairs, SPRT_ELO, elo},
};
use crate::{
    cli::{contender::Contender, printable},
    protocol::Budget,
    rules::{Reason, Seed},
};

/// A match so far, from the first bot's side.
pub struct Tally {
    sides: [SideTally; 2],
    seed: Seed,
    budget: Budget,
    sprt: bool,
    wins: u64,
    losses: u64,
    draws: u64,
    pairs: Pairs,
    /// The score of a game whose twin is still to come.
    unpaired: Option<f64>,
}

#[derive(Default)]
struct SideTally {
    name: String,
    forfeits: BTreeMap<Reason, u64>,
    turns: u64,
    ops: u64,
    most_ops: u64,
}

impl Tally {
    pub fn new(bots: &[Contender; 2], seed: Seed, budget: Budget, sprt: bool) -> Self {
        let sides =
            bots.each_ref().map(|bot| SideTally { name: bot.name.clone(), ..Default::default() });
        let pairs = Pairs::default();
        Self { sides, seed, budget, sprt, wins: 0, losses: 0, draws: 0, pairs, unpaired: None }
    }

    /// Gives the explanation of each bot's first forfeit for each reason.
    pub fn add(&mut self, played: &Played) -> Vec<String> {
        let (count, score) = match played.record.loser.map(|loser| loser.result_for(played.seat)) {
            Some(1) => (&mut self.wins, 1.0),
            Some(-1) => (&mut self.losses, 0.0),
            _ => (&mut self.draws, 0.5),
        };
        *count += 1;
        match self.unpaired.take() {
            Some(twin) => self.pairs.add((twin + score) / 2.0),
            None => self.unpaired = Some(score),
        }

        let (game, turn) = (self.games(), played.record.steps.len() + 1);
        let mut news = Vec::new();
        for (tally, side) in self.sides.iter_mut().zip(&played.sides) {
            tally.turns += side.ops_by_turn.len() as u64;
            tally.ops += side.ops_by_turn.iter().sum::<u64>();
            tally.most_ops = side.ops_by_turn.iter().copied().fold(tally.most_ops, u64::max);
            if let Some(forfeit) = &side.forfeit {
                let times = tally.forfeits.entry(forfeit.reason).or_default();
                *times += 1;
                if *times == 1 {
                    news.push(format!(
                        "Forfeit in game {game}, turn {turn}:\n{}",
                        forfeit.explanation
                    ));
                }
            }
        }
        news
    }

    fn games(&self) -> u64 {
        self.wins + self.losses + self.draws
    }

    fn score(&self) -> f64 {
        (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64
    }

    pub fn is_settled(&self) -> bool {
        self.sprt && self.pairs.is_stronger().is_some()
    }

    pub fn running_score(&self) -> String {
        format!("{} won, {} lost, {} drawn", self.wins, self.losses, self.draws)
    }

    pub fn json(&self) -> Value {
        let interval = self.pairs.interval(self.score());
        let bots = self.sides.each_ref().map(|side| {
            let mean = side.ops.checked_div(side.turns);
            let most = mean.and(Some(side.most_ops));
            json!({ "name": side.name, "forfeits": side.forfeits, "mean_ops": mean, "max_ops": most })
        });
        let verdict = match self.pairs.is_stronger() {
            Some(true) => "stronger",
            Some(false) => "not_stronger",
            None => "undecided",
        };
        json!({
            "games": self.games(), "wins": self.wins, "losses": self.losses, "draws": self.draws,
            "score": self.score(), "score_interval": interval,
            "elo": elo(self.score()), "elo_interval": interval.map(elo),
            "sprt": self.sprt.then_some(verdict), "seed": self.seed, "budget": self.budget, "bots": bots,
        })
    }

    pub fn text(&self) -> String {
        let [first, second] = &self.sides;
        let [low, high] = self.pairs.interval(self.score());
        let scores = [self.score(), low, high];
        let [percent, percent_low, percent_high] =
            scores.map(|score| format!("{:.1}%", 100.0 * score));
        let [elo, elo_low, elo_high] =
            scores.map(|score| format!("{:+.0}", elo(score)).replace("inf", "∞"));
        let mut lines = vec![
            format!("{} against {}, seed {}", first.name, second.name, self.seed),
            format!("Games  {}: {}", self.games(), self.running_score()),
        ];
        if self.games() > 1 {
            lines.push(format!("Score  {percent} (95% interval {percent_low} to {percent_high})"));
            lines.push(format!("Elo    {elo} ({elo_low} to {elo_high})"));
        }
        if self.sprt {
            lines.push(match self.pairs.is_stronger() {
                Some(true) => format!("SPRT   {} is stronger", first.name),
                Some(false) => format!("SPRT   {} is not {SPRT_ELO} Elo stronger", first.name),
                None => "SPRT   undecided; play more games".to_owned(),
            });
        }
        lines.extend(self.sides.iter().map(|side| side.text(self.budget)));
        printable(&lines.join("\n"))
    }
}

impl SideTally {
    fn text(&self, budget: Budget) -> String {
        let forfeits = self.forfeits.iter().map(|(reason, times)| {
            format!("{times} {}", json!(reason).as_str().unwrap_or_default())
        });
        let forfeits = match forfeits.collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => "no forfeits".to_owned(),
            some => format!("forfeits: {some}"),
        };
        let share = |ops| 100.0 * ops as f64 / budget.ops() as f64;
        let used = self.ops.checked_div(self.turns).map(|mean| {
            format!(
                "; budget used a turn: {:.1}% mean, {:.1}% at most",
                share(mean),
                share(self.most_ops)
            )
        });
        format!("{}: {forfeits}{}", self.name, used.unwrap_or_default())
    }
}
