//! Turns Rhai's errors, and what [`crate::check`] finds, into problems that a newcomer can act on.

mod callables;
mod compile;
mod explainer;
mod habits;
mod pattern;
mod run;
pub mod source;
mod spelling;

pub use compile::{definition_location, parse_error};
pub use explainer::Explainer;
pub use run::run_error;

/// A bot chooses the names that messages repeat, and could make them any length.
pub fn clipped(text: &str) -> String {
    text.chars().take(200).collect()
}
