//! Sentences for the errors that travel as data. The page, the server and the command line share
//! them.

mod errors;
mod problems;
mod records;

pub use errors::error;
pub use problems::{frame, problem};
pub use records::record_error;
