//! The `kob` command, run through a shell.

mod bot;
mod judge;
mod matches;
mod profile;
mod replay;
mod review;
mod tune;
