//! The cookies that say who is calling. A script sends a bearer token instead.
//!
//! A browser sends a host's cookies to all of its ports, so each name ends with the site's own tag.
//! The first release's cookies have no tag. They are still read, and still given to scripts.

use axum::http::{HeaderMap, HeaderValue, header, request::Parts};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use kob_server::{
    App,
    access::SESSION_LIFETIME,
    common::{ServerResult, internal},
};
use leptos::prelude::{use_context, with_context};
use leptos_axum::ResponseOptions;
use time::Duration;

use super::RequestContext;

const SESSION: &str = "kob_session";
const GUEST: &str = "kob_guest";

pub(super) fn session_token(app: &App, headers: &HeaderMap) -> Option<String> {
    find(headers, &tagged(SESSION, app)).or_else(|| find(headers, SESSION))
}

pub(super) fn guest_token(app: &App, headers: &HeaderMap) -> Option<String> {
    find(headers, &tagged(GUEST, app)).or_else(|| find(headers, GUEST))
}

/// A cookie of the current request.
pub fn get(name: &str) -> Option<String> {
    with_context(|request: &Parts| find(&request.headers, name))?
}

pub fn start_session(token: &str) -> ServerResult<()> {
    replace(SESSION, token, SESSION_LIFETIME)
}

pub fn end_session() -> ServerResult<()> {
    replace(SESSION, "", Duration::ZERO)
}

pub fn remember_guest(token: &str) -> ServerResult<()> {
    replace(GUEST, token, SESSION_LIFETIME)
}

fn tagged(name: &str, app: &App) -> String {
    format!("{name}_{}", app.site_tag)
}

fn find(headers: &HeaderMap, name: &str) -> Option<String> {
    CookieJar::from_headers(headers).get(name).map(|cookie| cookie.value().to_owned())
}

fn replace(name: &str, token: &str, lifetime: Duration) -> ServerResult<()> {
    let context = RequestContext::current().ok_or_else(|| internal("a cookie has no request"))?;
    set(&tagged(name, &context.app), token, lifetime, context.uses_https)?;
    // A browser names the page's origin in every POST.
    let is_script = with_context(|request: &Parts| !request.headers.contains_key(header::ORIGIN));
    if is_script == Some(true) {
        return set(name, token, lifetime, context.uses_https);
    }
    // The one with no tag would take over once this has gone. But it may be another site's.
    if get(name).is_some_and(|old| context.app.authenticator.issued(&old)) {
        set(name, "", Duration::ZERO, context.uses_https)?;
    }
    Ok(())
}

fn set(name: &str, token: &str, lifetime: Duration, uses_https: bool) -> ServerResult<()> {
    let cookie = Cookie::build((name, token))
        .path("/")
        .max_age(lifetime)
        .http_only(true)
        .same_site(SameSite::Lax)
        // Over plain HTTP, a browser would drop a secure cookie.
        .secure(uses_https);
    let value = HeaderValue::try_from(cookie.to_string()).map_err(internal)?;
    if let Some(response) = use_context::<ResponseOptions>() {
        response.append_header(header::SET_COOKIE, value);
    }
    Ok(())
}
