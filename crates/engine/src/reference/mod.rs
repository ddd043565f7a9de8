//! The one description of the bot API. The reference page, docs/bot-api.md, the editor's completion
//! and the error messages all come from it. Tests run every example, and compare the names here
//! with those that the engine registers.

mod basics;
mod charges;
mod search;
mod sets;

use kob_protocol::{ApiEntry, ApiSection};

/// One name of the bot API, in both languages.
pub struct ReferenceEntry {
    /// As it is written in a bot.
    pub usage: &'static str,
    en: &'static str,
    zh: &'static str,
    /// Code, and what it evaluates to for blue on the first turn of an empty board.
    example: (&'static str, &'static str),
}

pub fn entries() -> impl Iterator<Item = (ApiSection, &'static ReferenceEntry)> {
    let sections = [
        (ApiSection::Basics, basics::ENTRIES),
        (ApiSection::Search, search::ENTRIES),
        (ApiSection::Sets, sets::ENTRIES),
    ];
    sections.into_iter().flat_map(|(section, all)| all.iter().map(move |entry| (section, entry)))
}

/// The reference in a language, given by its two-letter code.
pub fn describe(language: &str) -> Vec<ApiEntry> {
    let described = entries().map(|(section, entry)| ApiEntry {
        section,
        usage: entry.usage.to_owned(),
        about: if language == "zh" { entry.zh } else { entry.en }.to_owned(),
        charge: charges::of(entry.usage, language).to_owned(),
        example: entry.example.0.to_owned(),
        gives: entry.example.1.to_owned(),
    });
    described.collect()
}

/// Names that came after the first release. A bot may have taken one, and must go on compiling.
const ADDED_LATER: &[&str] = &[
    "count_ones",
    "wrapping_add",
    "wrapping_sub",
    "wrapping_mul",
    "reach",
    "scorer",
    "score",
    "outlook",
    "move_order",
    "prefer",
    "sorted_moves",
    "sorted_replies",
    "links",
    "blocks",
    "core",
    "largest_region",
];

/// The entry that a bot's own function of this name and arity would hide, which is a compile error.
pub fn hidden_by(name: &str, parameters: usize) -> Option<&'static ReferenceEntry> {
    if ADDED_LATER.contains(&name) {
        return None;
    }
    let mut all = entries().map(|(_, entry)| entry);
    all.find(|entry| entry.name() == name && entry.arity() == Some(parameters))
}

impl ReferenceEntry {
    /// The `area` of `game.area(c)`.
    pub fn name(&self) -> &'static str {
        let path = self.usage.split('(').next().unwrap_or_default();
        path.rsplit('.').next().unwrap_or_default()
    }

    /// How many arguments go in the brackets, if this is a function.
    pub fn arity(&self) -> Option<usize> {
        let (_, arguments) = self.usage.strip_suffix(')')?.split_once('(')?;
        Some(arguments.split_terminator(',').count())
    }
}
