//! The `kob` command, run through a shell.

mod bot;
mod judge;
mod matches;
