//! What the tests of several crates share: a plain version of the rules to compare with, and games.
#![allow(clippy::unwrap_used, reason = "a panic is how a test's helper fails")]

pub mod games;
pub mod plain;
pub mod requests;

use std::path::{Path, PathBuf};

/// A path from the top of the repository.
pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}
