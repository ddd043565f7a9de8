//! What earlier releases computed and stored, which this build must still honour.
//! `tests/releases/README.md` describes the data.
//!
//! Everything here goes through the `kob` binary, so that no change to the library can change both
//! a test and the thing that it tests.

mod binary;
mod bots;
mod maps;
mod random_numbers;
mod record;
mod release;
mod site;
