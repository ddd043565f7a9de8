//! A bot's formula for what a position is worth, worked out natively. In Rhai, the arithmetic would
//! cost several times what the floods do.

use std::{rc::Rc, sync::LazyLock};

use kob_rules::{Cell, CellSet, GameResult, Measured, PerSeat, Position, Seat};
use rhai::{Array, Module};

use super::{
    functions,
    score_terms::{Area, Term, read_terms},
    values::ScriptGame,
};
use crate::{RhaiResult, meter};

/// How far `"reach"` looks. This distance told the winner best, in games between searching bots.
const REACH_TURNS: usize = 18;
/// A win is worth this less its turn, so that a quicker win is better, and so is a slower loss.
const WIN: f64 = 1_000_000.0;

/// The logarithm of each count. Adding 3 keeps the last few cells from outweighing everything.
static LOGARITHMS: LazyLock<Vec<f64>> =
    LazyLock::new(|| (0..2 * Cell::COUNT).map(|count| libm::log(count as f64 + 3.0)).collect());

/// A bot's `scorer(terms)`. Copies share it.
#[derive(Clone)]
pub struct ScriptScorer(pub(super) Rc<Scorer>);

pub(super) struct Scorer {
    terms: Vec<Term>,
    /// By [`Area`]. A flood that no term uses is not run, or charged for.
    uses: [bool; Area::ALL.len()],
}

pub fn install(api: &mut Module) {
    functions! { api;
        "scorer" => scorer,
        "score" => |game: &mut ScriptGame, scorer: ScriptScorer| scorer.0.score(&game.position, game.seat),
    }
}

fn scorer(terms: &mut Array) -> RhaiResult<ScriptScorer> {
    let terms = read_terms(terms)?;
    meter::spend(4 * terms.len() as u64);
    let uses = Area::ALL.map(|area| terms.iter().any(|term| term.area == area));
    Ok(ScriptScorer(Rc::new(Scorer { terms, uses })))
}

impl Scorer {
    pub fn score(&self, position: &Position, seat: Seat) -> f64 {
        if let Some(loser) = position.loser() {
            meter::spend(1u8);
            return score_of_result(loser.result_for(seat), position.turn());
        }
        let areas = self.areas(position);
        meter::spend(1 + areas.steps / 8 + self.terms.len() as u32 / 3);
        let logarithms = &**LOGARITHMS;
        let lead = |term: &Term| {
            let counts = areas.value[term.area as usize].map(|area| term.count_in(area));
            let (mine, theirs) = (counts[seat], counts[seat.other()]);
            term.each * (mine as f64 - theirs as f64)
                + term.log * (logarithms[mine] - logarithms[theirs])
        };
        self.terms.iter().map(lead).sum()
    }

    fn areas(&self, position: &Position) -> Measured<[PerSeat<CellSet>; Area::ALL.len()]> {
        let mut areas = [PerSeat::default(); Area::ALL.len()];
        let mut steps = 0;
        areas[Area::Head as usize] = PerSeat::from_fn(|seat| CellSet::of(position.head(seat)));
        if self.uses[Area::Territory as usize] || self.uses[Area::Core as usize] {
            let territory = position.territory();
            areas[Area::Territory as usize] = territory.value;
            steps += territory.steps;
        }
        if self.uses[Area::Core as usize] {
            for seat in Seat::BOTH {
                let head = areas[Area::Head as usize][seat];
                let core = areas[Area::Territory as usize][seat].core(head);
                areas[Area::Core as usize][seat] = core.value;
                steps += core.steps;
            }
        }
        if self.uses[Area::Reach as usize] || self.uses[Area::Room as usize] {
            let reach = position.reach(REACH_TURNS);
            areas[Area::Reach as usize] = reach.value;
            steps += reach.steps;
        }
        if self.uses[Area::Room as usize] {
            for seat in Seat::BOTH {
                let room = areas[Area::Reach as usize][seat].largest_region();
                areas[Area::Room as usize][seat] = room.value;
                steps += room.steps;
            }
        }
        Measured { value: areas, steps }
    }
}

pub(super) fn score_of_result(result: GameResult, turn: u8) -> f64 {
    f64::from(result.sign()) * (WIN - f64::from(turn))
}
