//! How a page or a server function reaches the HTTP request that it runs for, and its response.

pub mod cookies;
pub mod response;

use std::sync::Arc;

use axum::http::request::Parts;
use kob_server::{
    App,
    access::Actor,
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
