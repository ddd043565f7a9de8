//! The last turn or two of a line in a bot's search, which is where most of its positions are.
//! How far to follow each line before that is left to the bot.

use kob_rules::{Direction, Loser, PerSeat, Position, Seat};
use rhai::{Dynamic, Module};

use super::{
    ScriptGame, ScriptMoveOrder, ScriptScorer, functions,
    score_terms::{not_one_of, number},
    scorer::{Scorer, score_of_result},
};
use crate::{RhaiResult, meter};

pub fn install(api: &mut Module) {
    functions! { api;
        "outlook" => one_turn,
        "outlook" => between_bounds,
    }
}

fn one_turn(game: &mut ScriptGame, scorer: ScriptScorer) -> f64 {
    let outlook = Outlook { scorer: &scorer.0, order: None, seat: game.seat };
    outlook.best_move(&game.position, 1, f64::NEG_INFINITY, f64::INFINITY)
}

fn between_bounds(
    game: &mut ScriptGame,
    scorer: ScriptScorer,
    order: ScriptMoveOrder,
    turns: i64,
    low: Dynamic,
    high: Dynamic,
) -> RhaiResult<f64> {
    // The limit also bounds the work that one call can do before the budget is next checked.
    if !(1..=2).contains(&turns) {
        return Err(not_one_of(&["1", "2"], &turns.to_string()));
    }
    let low = number(&low)?;
    let high = number(&high)?;
    let outlook = Outlook { scorer: &scorer.0, order: Some(&order), seat: game.seat };
    let score = outlook.best_move(&game.position, turns as u8, low, high);
    // `clamp` would panic if a bot gave the bounds the wrong way round.
    Ok(score.max(low).min(high))
}

/// An alpha-beta search in which the opponent knows each move of `seat`.
struct Outlook<'a> {
    scorer: &'a Scorer,
    order: Option<&'a ScriptMoveOrder>,
    seat: Seat,
}

impl Outlook<'_> {
    /// The score that the seat can be sure of after `turns` turns on which either snake has a choice.
    /// It is exact only between `low` and `high`.
    fn best_move(&self, position: &Position, turns: u8, mut low: f64, high: f64) -> f64 {
        if turns == 0 || position.loser().is_some() {
            return self.scorer.score(position, self.seat);
        }
        meter::spend(1u8);
        let safe = PerSeat::from_fn(|seat| position.safe_moves(seat));
        if let Some(stuck) = Loser::among(safe.map(|moves| moves.is_empty())) {
            return score_of_result(stuck.result_for(self.seat), position.turn() + 1);
        }
        let has_choice = safe.a.len() > 1 || safe.b.len() > 1;
        let turns_left = turns - u8::from(has_choice);
        let opponent = self.seat.other();

        // The reply that was worst for one move is likely to rule out the next at once.
        let mut worst_reply = self.preferred(position, opponent);
        for way in safe[self.seat].starting_with(self.preferred(position, self.seat)) {
            let mut worst = high;
            for reply in safe[opponent].starting_with(worst_reply) {
                let mut next = position.clone();
                next.play(PerSeat::seen_from(self.seat, way, reply));
                let score = self.best_move(&next, turns_left, low, worst);
                if score < worst {
                    worst = score;
                    worst_reply = Some(reply);
                    self.remember(position, opponent, reply);
                }
                if worst <= low {
                    break;
                }
            }
            if worst > low {
                low = worst;
                self.remember(position, self.seat, way);
            }
            if low >= high {
                break;
            }
        }
        low
    }

    fn preferred(&self, position: &Position, seat: Seat) -> Option<Direction> {
        self.order?.preferred(position, seat)
    }

    fn remember(&self, position: &Position, seat: Seat, way: Direction) {
        if let Some(order) = self.order {
            order.remember(position, seat, way);
        }
    }
}
