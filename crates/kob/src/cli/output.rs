//! Text about bots, made fit for a terminal.

use std::fmt::Display;

use king_of_bots::{i18n::Locale, wording};
use kob_protocol::{CodeLocation, Failure};

/// `file:line:column: message`, and a line for each function on the stack.
pub fn describe_failure(file: impl Display, failure: &Failure) -> String {
    let CodeLocation { line, column } = failure.at.unwrap_or(CodeLocation { line: 1, column: 1 });
    let message = wording::problem(Locale::en, &failure.problem);
    let frames = failure.stack.iter().map(|frame| wording::frame(Locale::en, frame));
    let stack: String = frames.map(|frame| format!("\n    {frame}")).collect();
    printable(&format!("{file}:{line}:{column}: {message}{stack}"))
}

/// Escapes control characters, so that text from a bot or a user cannot drive the terminal.
pub fn printable(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if character.is_control() && character != '\n' {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}
