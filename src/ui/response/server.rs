//! What a page can do to its HTTP response while the server renders it.

use crate::{protocol::User, server::Call};

pub fn set_status(status: u16) {
    Call::set_status(status);
}

pub fn redirect(path: &str) {
    Call::redirect(path);
}

/// Who is signed in, and whether the site is public.
pub fn caller() -> (Option<User>, bool) {
    Call::if_any().map(|call| (call.user.clone(), call.site_is_public())).unwrap_or_default()
}

pub fn cookie(name: &str) -> Option<String> {
    Call::cookie(name)
}
