//! The left half of the workshop: the code, and keeping it safe.

mod conflict;
mod document;
mod draft;
mod editor;
mod form;
mod saving;
mod sources;

pub use self::{
    document::{Beginning, Document, as_in_a_field},
    editor::Diff,
    form::BotForm,
};
