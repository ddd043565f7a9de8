//! The integration tests, in one binary so that the server is linked once.
#![allow(clippy::unwrap_used, reason = "a panic is how a test's helper fails")]

mod cluster;
mod commands;
mod engine;
mod hosting;
mod languages;
mod releases;
mod site;
mod support;
