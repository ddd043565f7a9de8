//! Reads the terms that a bot gives to `scorer`.

use kob_protocol::Problem;
use kob_rules::CellSet;
use rhai::Dynamic;

use super::values::kind_of;
use crate::{RhaiResult, diagnose::clipped, raise};

/// Bounds the work that one call can do before the budget is next checked.
const MOST_TERMS: usize = 64;

/// Which of a snake's cells a term counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Area {
    Territory,
    Core,
    Reach,
    /// The largest region of its reach. A snake that must choose a side gets only one.
    Room,
    Head,
}

impl Area {
    pub const ALL: [Self; 5] = [Self::Territory, Self::Core, Self::Reach, Self::Room, Self::Head];
    const NAMES: [&str; 5] = ["territory", "core", "reach", "room", "head"];
}

#[derive(Clone, Copy)]
enum Measure {
    Cells,
    Links,
    Blocks,
}

impl Measure {
    const ALL: [Self; 3] = [Self::Cells, Self::Links, Self::Blocks];
    const NAMES: [&str; 3] = ["cells", "links", "blocks"];
}

pub struct Term {
    pub area: Area,
    within: CellSet,
    measure: Measure,
    /// The weight of the count.
    pub each: f64,
    /// The weight of its logarithm.
    pub log: f64,
}

impl Term {
    const FIELDS: [&str; 5] = ["of", "within", "count", "each", "log"];

    #[inline]
    pub fn count_in(&self, area: CellSet) -> usize {
        let cells = area & self.within;
        let count = match self.measure {
            Measure::Cells => cells.len(),
            Measure::Links => cells.links(),
            Measure::Blocks => cells.blocks(),
        };
        count as usize
    }
}

pub fn read_terms(terms: &[Dynamic]) -> RhaiResult<Vec<Term>> {
    if terms.len() > MOST_TERMS {
        return Err(raise(Problem::TooManyTerms { limit: MOST_TERMS as u32 }));
    }
    terms.iter().map(read_term).collect()
}

fn read_term(term: &Dynamic) -> RhaiResult<Term> {
    let fields = term.as_map_ref().map_err(|_| wrong_type("map", term))?;
    let mut term = Term {
        area: Area::Territory,
        within: CellSet::BOARD,
        measure: Measure::Cells,
        each: 0.0,
        log: 0.0,
    };
    for (name, value) in fields.iter() {
        match name.as_str() {
            "of" => term.area = Area::ALL[index_among(&Area::NAMES, value)?],
            "count" => term.measure = Measure::ALL[index_among(&Measure::NAMES, value)?],
            "within" => {
                term.within = *value.read_lock().ok_or_else(|| wrong_type("cells", value))?
            }
            "each" => term.each = number(value)?,
            "log" => term.log = number(value)?,
            other => return Err(not_one_of(&Term::FIELDS, other)),
        }
    }
    Ok(term)
}

fn index_among(names: &[&str], value: &Dynamic) -> RhaiResult<usize> {
    let text = value.as_immutable_string_ref().map_err(|_| wrong_type("string", value))?;
    names.iter().position(|name| *name == text.as_str()).ok_or_else(|| not_one_of(names, &text))
}

pub fn number(value: &Dynamic) -> RhaiResult<f64> {
    let whole = value.as_int().map(|whole| whole as f64);
    value.as_float().or(whole).map_err(|_| wrong_type("f64", value))
}

pub fn not_one_of(names: &[&str], found: &str) -> Box<rhai::EvalAltResult> {
    raise(Problem::NotOneOf { found: clipped(found), choices: names.join(", ") })
}

fn wrong_type(wanted: &str, found: &Dynamic) -> Box<rhai::EvalAltResult> {
    raise(Problem::WrongType { wanted: wanted.to_owned(), found: kind_of(found) })
}
