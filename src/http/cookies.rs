//! The cookies that say who is calling. A script sends a bearer token instead.

use std::net::IpAddr;

use axum::http::{HeaderMap, HeaderValue, header, request::Parts};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use kob_server::{
    access::{Credentials, SESSION_LIFETIME},
    common::{ServerResult, internal},
};
use leptos::prelude::{use_context, with_context};
use leptos_axum::ResponseOptions;
use time::Duration;

use super::RequestContext;

const SESSION: &str = "kob_session";
const GUEST: &str = "kob_guest";

/// A bearer token wins over the session's cookie.
pub fn credentials(headers: &HeaderMap, address: IpAddr) -> Credentials {
    let token = bearer_token(headers).or_else(|| find(headers, SESSION));
    Credentials { token, guest_token: find(headers, GUEST), address }
}

/// A cookie of the current request.
pub fn get(name: &str) -> Option<String> {
    with_context(|request: &Parts| find(&request.headers, name))?
}

pub fn start_session(token: &str) -> ServerResult<()> {
    set(SESSION, token, SESSION_LIFETIME)
}

pub fn end_session() -> ServerResult<()> {
    set(SESSION, "", Duration::ZERO)
}

pub fn remember_guest(token: &str) -> ServerResult<()> {
    set(GUEST, token, SESSION_LIFETIME)
}

fn bearer_token(headers: &HeaderMap) -> Option<String> {
    let authorization = headers.get(header::AUTHORIZATION)?.to_str().ok()?;
    let (scheme, token) = authorization.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().to_owned())
}

fn find(headers: &HeaderMap, name: &str) -> Option<String> {
    CookieJar::from_headers(headers).get(name).map(|cookie| cookie.value().to_owned())
}

fn set(name: &str, token: &str, lifetime: Duration) -> ServerResult<()> {
    // Over plain HTTP, a browser would drop a secure cookie.
    let is_secure = RequestContext::current().is_some_and(|context| context.uses_https);
    let cookie = Cookie::build((name, token))
        .path("/")
        .max_age(lifetime)
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(is_secure);
    let value = HeaderValue::try_from(cookie.to_string()).map_err(internal)?;
    if let Some(response) = use_context::<ResponseOptions>() {
        response.append_header(header::SET_COOKIE, value);
    }
    Ok(())
}
