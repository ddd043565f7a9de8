//! Running as several processes, which talk over NATS and share a PostgreSQL database.

pub(crate) mod bus;
mod matchmaker;

pub use self::{bus::Nats, matchmaker::serve_as_matchmaker};
pub use crate::runner::serve_as_runner;
