//! What a page can do with its HTTP request and response while the server renders it.

use kob_protocol::User;
use kob_server::access::Visibility;

use crate::http::RequestContext;
pub use crate::http::{
    cookies::get as cookie,
    response::{redirect, set_status},
};

/// Who is signed in, and whether the site is public.
pub fn caller() -> (Option<User>, bool) {
    let Some(context) = RequestContext::current() else { return (None, false) };
    (context.actor.user().cloned(), context.app.visibility == Visibility::Public)
}
