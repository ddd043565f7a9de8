//! What a page can do with its HTTP request and response while the server renders it.

use kob_protocol::User;
use kob_server::access::Visibility;

use crate::http::RequestContext;
pub use crate::http::{
    cookies::get as cookie,
    response::{redirect, set_status},
};

/// Who is signed in, whether they have a guest's cookie, and whether the site is public.
pub fn caller() -> (Option<User>, bool, bool) {
    let Some(context) = RequestContext::current() else { return (None, false, false) };
    let is_public = context.app.visibility == Visibility::Public;
    (context.actor.user().cloned(), context.actor.guest.is_some(), is_public)
}
