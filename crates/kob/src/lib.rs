//! The `kob` command: its subcommands, and the router that `kob serve` runs. It is a library only
//! so that tests can reach it.
#![recursion_limit = "256"]

pub mod cli;
pub mod http;
