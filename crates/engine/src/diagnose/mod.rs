//! Turns Rhai's errors into problems that a newcomer can act on.

mod compile;
mod names;
mod run;

pub use compile::{definition_location, parse_error};
pub use run::run_error;

/// A bot chooses the names that messages repeat, and could make them any length.
fn clipped(text: &str) -> String {
    text.chars().take(200).collect()
}
