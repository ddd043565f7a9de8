//! In the browser a page has no response to change. `server.rs` is the other half.

use kob_protocol::User;

pub fn set_status(_: u16) {}

pub fn redirect(_: &str) {}

pub fn caller() -> (Option<User>, bool, bool) {
    (None, false, false)
}

pub fn cookie(_: &str) -> Option<String> {
    None
}
