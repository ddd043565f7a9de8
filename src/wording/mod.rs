//! Sentences for the errors that travel as data. The page, the server and the command line share
//! them.

mod errors;
mod problems;

pub use errors::error;
pub use problems::{frame, problem};
