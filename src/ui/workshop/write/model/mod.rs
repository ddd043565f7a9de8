//! The bot that is being edited, as a state machine with no DOM, network or clock. The page gives it
//! events, and sends the requests that it gives back.
//!
//! Its promise is that no typed text vanishes unless its author chooses that. `simulation` tests it.

mod document;
mod drafts;
mod fields;
mod session;
#[cfg(test)]
mod simulation;

pub use self::{
    document::{Event, Request, Status},
    drafts::{Browser, Drafts, StoredDraft, users_prefix},
    fields::{BotFields, Field, normalise_newlines},
    session::{Opening, Session},
};
