//! The engine in its sandbox, and its errors as the command line words them.

mod checker;
mod errors;
mod isolation;
