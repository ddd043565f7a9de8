//! The code, and keeping it safe.

mod conflict;
mod document;
mod editor;
mod form;
mod import_export;
mod model;
mod no_editor;
mod offers;
mod problems;
mod requests;
mod save_status;
mod storage;

pub use self::{
    document::BotDocument,
    editor::{Diff, EditorHandle},
    form::BotForm,
    model::{Browser, Event, normalise_newlines},
    storage::{ThisBrowser, has_a_draft},
};
