//! How a page or a server function reaches the HTTP request that it runs for, and its response.

pub mod cookies;
mod device;
pub mod response;

use std::{net::IpAddr, sync::Arc};

use axum::http::{HeaderMap, header, request::Parts};
use kob_server::{
    App,
    access::{Actor, Credentials},
    common::{ServerResult, internal},
};
use leptos::prelude::with_context;

/// What the router has found out about a request. It travels in the request's extensions.
#[derive(Clone)]
pub struct RequestContext {
    pub app: Arc<App>,
    pub actor: Actor,
    pub uses_https: bool,
}

impl RequestContext {
    /// There is none when the app is rendered at start-up, to list its routes.
    pub fn current() -> Option<Self> {
        with_context(|request: &Parts| request.extensions.get().cloned())?
    }
}

/// The services, and who is calling the server function.
pub fn caller() -> ServerResult<(Arc<App>, Actor)> {
    let context = RequestContext::current().ok_or_else(|| internal("the request has no caller"))?;
    Ok((context.app, context.actor))
}

/// The site's address, as the request names it.
pub fn origin() -> Option<String> {
    let scheme = if RequestContext::current()?.uses_https { "https" } else { "http" };
    with_context(|request: &Parts| {
        let header = request.headers.get(header::HOST).and_then(|host| host.to_str().ok());
        let host = header.or(request.uri.authority().map(|authority| authority.as_str()))?;
        Some(format!("{scheme}://{host}"))
    })?
}

/// A bearer token wins over the session's cookie.
pub fn credentials(app: &App, headers: &HeaderMap, address: IpAddr) -> Credentials {
    let text = |name| headers.get(name)?.to_str().ok();
    let bearer = text(header::AUTHORIZATION).and_then(bearer_token);
    Credentials {
        token: bearer.or_else(|| cookies::session_token(app, headers)),
        guest_token: cookies::guest_token(app, headers),
        address,
        device: device::describe(text(header::USER_AGENT).unwrap_or_default()),
    }
}

fn bearer_token(authorization: &str) -> Option<String> {
    let (scheme, token) = authorization.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().to_owned())
}
