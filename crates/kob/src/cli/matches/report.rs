use std::collections::BTreeMap;

use kob_rules::{Budget, Reason, SPRT_ELO, Score, Seed, elo};
use serde_json::{Value, json};

use super::game::Played;
use crate::cli::{contender::Contender, printable};

/// A match so far, from the first bot's side.
pub struct Tally {
    sides: [SideTally; 2],
    seed: Seed,
    budget: Budget,
    sprt: bool,
    score: Score,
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
        Self { sides, seed, budget, sprt, score: Score::default() }
    }

    /// Gives the explanation of each bot's first forfeit for each reason.
    pub fn add(&mut self, played: &Played) -> Vec<String> {
        self.score.add(played.record.loser, played.seat);
        let (game, turn) = (self.score.games(), played.record.steps.len() + 1);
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

    pub fn is_settled(&self) -> bool {
        self.sprt && self.score.is_stronger().is_some()
    }

    pub fn running_score(&self) -> String {
        format!("{} won, {} lost, {} drawn", self.score.wins, self.score.losses, self.score.draws)
    }

    pub fn json(&self) -> Value {
        let interval = self.score.interval();
        let bots = self.sides.each_ref().map(|side| {
            let mean = side.ops.checked_div(side.turns);
            let most = mean.and(Some(side.most_ops));
            json!({ "name": side.name, "forfeits": side.forfeits, "mean_ops": mean, "max_ops": most })
        });
        let verdict = match self.score.is_stronger() {
            Some(true) => "stronger",
            Some(false) => "not_stronger",
            None => "undecided",
        };
        json!({
            "games": self.score.games(), "wins": self.score.wins, "losses": self.score.losses, "draws": self.score.draws,
            "score": self.score.share(), "score_interval": interval,
            "elo": elo(self.score.share()), "elo_interval": interval.map(elo),
            "sprt": self.sprt.then_some(verdict), "seed": self.seed, "budget": self.budget, "bots": bots,
        })
    }

    pub fn text(&self) -> String {
        let [first, second] = &self.sides;
        let [low, high] = self.score.interval();
        let scores = [self.score.share(), low, high];
        let [percent, percent_low, percent_high] =
            scores.map(|score| format!("{:.1}%", 100.0 * score));
        let [elo, elo_low, elo_high] =
            scores.map(|score| format!("{:+.0}", elo(score)).replace("inf", "∞"));
        let mut lines = vec![
            format!("{} against {}, seed {}", first.name, second.name, self.seed),
            format!("Games  {}: {}", self.score.games(), self.running_score()),
        ];
        if self.score.games() > 1 {
            lines.push(format!("Score  {percent} (95% interval {percent_low} to {percent_high})"));
            lines.push(format!("Elo    {elo} ({elo_low} to {elo_high})"));
        }
        if self.sprt {
            lines.push(match self.score.is_stronger() {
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
