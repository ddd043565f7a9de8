//! The checker: finds likely mistakes in a bot that compiles, from its syntax tree alone.
//!
//! What it finds are warnings, since a bot that played before must still play. A false alarm teaches
//! authors to ignore the rest, so wherever the code could be right, the checker says nothing.

mod copies;
mod inspector;
mod lower;
mod returns;
mod tree;
mod types;
mod unused;
mod variables;

use kob_protocol::Failure;
use rhai::Engine;

use crate::diagnose::Explainer;

/// More would help nobody, and each costs a search for a near name.
const MOST_WARNINGS: usize = 50;

pub fn warnings(engine: &Engine, code: &str) -> Vec<Failure> {
    let Ok(ast) = engine.compile(code) else { return Vec::new() };
    let script = lower::script(&ast);
    let explainer = Explainer::new(engine, code, &ast);
    // This comes first, since it gives each node its type.
    let mut warnings = inspector::inspect(&script, &explainer);
    for function in &script.functions {
        warnings.extend(copies::lost_changes(&script, function, &explainer));
        warnings.extend(unused::unused_values(&script, function, &explainer));
        if function.is_choose() {
            warnings.extend(returns::bad_returns(&script, function, &explainer));
        }
    }
    warnings.sort_by_key(|warning| warning.at);
    warnings.dedup();
    warnings.truncate(MOST_WARNINGS);
    warnings
}
