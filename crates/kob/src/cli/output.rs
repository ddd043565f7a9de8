//! Text about bots, made fit for a terminal.

use std::fmt::Display;

use king_of_bots::{i18n::Locale, wording};
use kob_protocol::{BotKind, CodeLocation, Failure, LANGUAGES};
use unicode_width::UnicodeWidthStr;

/// Of a long line, this many characters are shown on each side of the mistake.
const CONTEXT: usize = 80;

#[derive(Clone, Copy, clap::Args)]
pub struct LanguageFlag {
    /// The language of messages about a bot's code: en or zh
    #[arg(long, env = "KOB_LANGUAGE", value_name = "CODE", default_value = "en", value_parser = locale)]
    language: Locale,
}

fn locale(code: &str) -> Result<Locale, String> {
    let known = LANGUAGES.contains(&code).then(|| code.parse().ok());
    known.flatten().ok_or_else(|| format!("write {}", LANGUAGES.join(" or ")))
}

/// Words the failures of one file.
pub struct Reporter<'a, File> {
    pub file: File,
    pub code: &'a str,
    pub language: LanguageFlag,
}

impl<File: Display> Reporter<'_, File> {
    /// `file:line:column: message`, the line with a caret, and a line for each function on the stack. A
    /// module has no lines.
    pub fn failure(&self, failure: &Failure) -> String {
        self.describe("", failure)
    }

    pub fn warning(&self, warning: &Failure) -> String {
        self.describe("warning: ", warning)
    }

    fn describe(&self, label: &str, failure: &Failure) -> String {
        let locale = self.language.language;
        let CodeLocation { line, column } = failure.at.unwrap_or(CodeLocation::START);
        // A quoted piece of code may hold a line break, and the message must stay one line.
        let message = wording::problem(locale, &failure.problem);
        let message = message.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        let excerpt = failure.at.and_then(|at| excerpt(self.code, at)).unwrap_or_default();
        let frames = failure.stack.iter().map(|frame| wording::frame(locale, frame));
        let stack: String = frames.map(|frame| format!("\n    {frame}")).collect();
        let place = if BotKind::of(self.code) == BotKind::Wasm {
            String::new()
        } else {
            format!(":{line}:{column}")
        };
        printable(&format!("{}{place}: {label}{message}{excerpt}{stack}", self.file))
    }
}

fn excerpt(code: &str, CodeLocation { line, column }: CodeLocation) -> Option<String> {
    let text = code.trim_start_matches('\u{feff}').lines().nth((line as usize).checked_sub(1)?)?;
    let index = (column as usize).saturating_sub(1);
    let part = |from: usize, to: usize| {
        let characters: String = text.chars().take(to).skip(from).collect();
        printable(&characters.replace('\t', "    "))
    };
    let before = part(index.saturating_sub(CONTEXT), index);
    let after = part(index, index + CONTEXT);
    let indent = " ".repeat(before.width());
    Some(format!("\n{line:>5} | {before}{after}\n      | {indent}^"))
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
