//! The left half of the workshop: the code, and keeping it safe.

mod conflict;
mod document;
mod draft;
mod editor;
mod form;
mod import_export;
mod saving;

pub use self::{
    document::{BotDocument, StartingPoint, normalise_newlines},
    editor::Diff,
    form::BotForm,
};
