use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ApiSection {
    Basics,
    Search,
    Sets,
}

/// One name of the bot API, described in the reader's language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ApiEntry {
    pub section: ApiSection,
    /// As it is written in a bot, such as `game.area(c)`.
    pub usage: String,
    pub about: String,
    /// The operations that it costs, besides those of the call itself.
    #[serde(default)]
    pub charge: String,
    pub example: String,
    /// What the example evaluates to on the first turn of an empty board.
    pub gives: String,
}
