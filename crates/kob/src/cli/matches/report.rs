//! The result of `kob match`, as text or as JSON.

use std::collections::BTreeMap;

use kob_rules::{Budget, Reason, SPRT_ELO, Score, Seed, elo};
use serde_json::{Value, json};

use crate::cli::{
    any_bot::{Forfeit, LoadedBot},
    output::printable,
    series::{FinishedGame, results_text, score_text},
};

/// A series so far, from the first bot's side.
pub struct SeriesReport {
    totals: [BotTotals; 2],
    seed: Seed,
    budgets: [Budget; 2],
    sprt: bool,
    pub score: Score,
}

#[derive(Default)]
struct BotTotals {
    name: String,
    forfeits: BTreeMap<Reason, u64>,
    turns: u64,
    ops: u64,
    most_ops: u64,
}

impl SeriesReport {
    pub fn new(bots: [&LoadedBot; 2], seed: Seed, budgets: [Budget; 2], sprt: bool) -> Self {
        let totals = bots.map(|bot| BotTotals { name: bot.label.clone(), ..Default::default() });
        Self { totals, seed, budgets, sprt, score: Score::default() }
    }

    /// Counts a game, and gives warnings to print. A bot's forfeit is explained only the first time
    /// that it has that reason.
    pub fn add(&mut self, played: &FinishedGame) -> Vec<String> {
        self.score.add(played.record.loser, played.first_bots_seat);
        let game = self.score.games();
        let turn = played.record.steps.len() + 1;
        let mut warnings = Vec::new();
        for (totals, log) in self.totals.iter_mut().zip(&played.logs) {
            for &ops in &log.ops_by_turn {
                totals.turns += 1;
                totals.ops += ops;
                totals.most_ops = totals.most_ops.max(ops);
            }
            if let Some(Forfeit { reason, explanation }) = &log.forfeit {
                let times = totals.forfeits.entry(*reason).or_default();
                *times += 1;
                if *times == 1 {
                    warnings.push(format!("Forfeit in game {game}, turn {turn}:\n{explanation}"));
                }
            }
        }
        warnings
    }

    pub fn may_stop_early(&self) -> bool {
        self.sprt && self.score.is_stronger().is_some()
    }

    pub fn json(&self) -> Value {
        let interval = self.score.interval();
        let bots = self.totals.each_ref().map(BotTotals::json);
        let verdict = match self.score.is_stronger() {
            Some(true) => "stronger",
            Some(false) => "not_stronger",
            None => "undecided",
        };
        let mut result = json!({
            "games": self.score.games(),
            "wins": self.score.wins,
            "losses": self.score.losses,
            "draws": self.score.draws,
            "score": self.score.share(),
            "score_interval": interval,
            "elo": elo(self.score.share()),
            "elo_interval": interval.map(elo),
            "sprt": self.sprt.then_some(verdict),
            "seed": self.seed,
            "budget": self.budgets[0],
            "bots": bots,
        });
        if self.budgets[1] != self.budgets[0] {
            result["opponent_budget"] = json!(self.budgets[1]);
        }
        result
    }

    pub fn text(&self) -> String {
        let [first, second] = &self.totals;
        let [low, high] = self.score.interval();
        let scores = [self.score.share(), low, high];
        let [elo, elo_low, elo_high] =
            scores.map(|score| format!("{:+.0}", elo(score)).replace("inf", "∞"));
        let mut lines = vec![
            format!("{} against {}, seed {}", first.name, second.name, self.seed),
            format!("Games  {}: {}", self.score.games(), results_text(&self.score)),
        ];
        if self.score.games() > 1 {
            lines.push(format!("Score  {}", score_text(&self.score)));
            lines.push(format!("Elo    {elo} ({elo_low} to {elo_high})"));
        }
        if self.sprt {
            lines.push(match self.score.is_stronger() {
                Some(true) => format!("SPRT   {} is stronger", first.name),
                Some(false) => format!("SPRT   {} is not {SPRT_ELO} Elo stronger", first.name),
                None => "SPRT   undecided; play more games".to_owned(),
            });
        }
        lines.extend(self.totals.iter().zip(self.budgets).map(|(bot, budget)| bot.text(budget)));
        printable(&lines.join("\n"))
    }
}

impl BotTotals {
    /// `None` for an external bot, whose operations are not counted.
    fn mean_ops(&self) -> Option<u64> {
        self.ops.checked_div(self.turns)
    }

    fn json(&self) -> Value {
        json!({
            "name": self.name,
            "forfeits": self.forfeits,
            "mean_ops": self.mean_ops(),
            "max_ops": (self.turns > 0).then_some(self.most_ops),
        })
    }

    fn text(&self, budget: Budget) -> String {
        let forfeits = self.forfeits.iter().map(|(reason, times)| {
            format!("{times} {}", json!(reason).as_str().unwrap_or_default())
        });
        let forfeits = if self.forfeits.is_empty() {
            "no forfeits".to_owned()
        } else {
            format!("forfeits: {}", forfeits.collect::<Vec<_>>().join(", "))
        };
        let share = |ops| 100.0 * ops as f64 / budget.ops() as f64;
        let used = self.mean_ops().map(|mean| {
            format!(
                "; budget used a turn: {:.1}% mean, {:.1}% at most",
                share(mean),
                share(self.most_ops)
            )
        });
        format!("{}: {forfeits}{}", self.name, used.unwrap_or_default())
    }
}
