//! What an author types.

use std::ops::{Index, IndexMut};

use kob_protocol::Bot;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BotFields {
    pub title: String,
    pub description: String,
    pub code: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Title,
    Description,
    Code,
}

impl Field {
    pub const ALL: [Self; 3] = [Self::Title, Self::Description, Self::Code];
}

impl BotFields {
    /// As the form gives it back, so that a bot from the API does not open as changed.
    pub fn of(bot: &Bot) -> Self {
        Self {
            title: bot.title.clone(),
            description: normalise_newlines(&bot.description),
            code: normalise_newlines(&bot.code),
        }
    }

    /// The server trims a title and a description.
    pub fn agrees(&self, other: &Self, field: Field) -> bool {
        match field {
            Field::Code => self.code == other.code,
            _ => self[field].trim() == other[field].trim(),
        }
    }

    pub fn agrees_in_all(&self, other: &Self) -> bool {
        Field::ALL.into_iter().all(|field| self.agrees(other, field))
    }
}

impl Index<Field> for BotFields {
    type Output = String;

    fn index(&self, field: Field) -> &String {
        match field {
            Field::Title => &self.title,
            Field::Description => &self.description,
            Field::Code => &self.code,
        }
    }
}

impl IndexMut<Field> for BotFields {
    fn index_mut(&mut self, field: Field) -> &mut String {
        match field {
            Field::Title => &mut self.title,
            Field::Description => &mut self.description,
            Field::Code => &mut self.code,
        }
    }
}

/// A `<textarea>` gives every line end back as `\n`.
pub fn normalise_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
