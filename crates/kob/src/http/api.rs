//! The one layer over the server functions, which makes them behave as an HTTP API should.

use std::sync::Arc;

use axum::{
    Extension, Router,
    body::to_bytes,
    extract::{Request, State},
    http::{Method, header},
    middleware::{Next, from_fn, from_fn_with_state},
    response::{AppendHeaders, IntoResponse, Response},
    routing::any,
};
use king_of_bots::http::RequestContext;
use kob_protocol::{ApiError, ErrorCode, UserId};
use kob_server::common::{
    internal,
    rate_limits::{self, RateLimit},
    require,
};
use leptos::server_fn::{axum::server_fn_paths, error::SERVER_FN_ERROR_HEADER};

use super::{
    bodies,
    error::{HttpError, HttpResult},
    files,
    replies::run_to_completion,
};

/// The writes that store nothing. Sparring is limited by how many turns run at once.
const NOT_SAVES: [&str; 2] = ["/api/bots/spar", "/api/account/logout"];
/// The writes that a guest may make.
const OPEN_TO_GUESTS: [&str; 4] =
    ["/api/account/guest", "/api/account/login", "/api/account/logout", "/api/account/register"];

const WITH_A_ROSTER: [&str; 2] = ["/api/classes/import", "/api/classes/preview"];

pub fn router() -> Router {
    let functions =
        any(call_server_function).layer(from_fn(run_to_completion)).layer(from_fn(receive_form));
    let saves = Arc::new(RateLimit::new(rate_limits::SAVES));
    files::router()
        .route("/api/{*endpoint}", functions)
        .layer(from_fn_with_state(saves, limit_saves))
}

/// The whole API.
pub fn endpoints() -> impl Iterator<Item = (&'static str, Method)> {
    server_fn_paths()
        .chain(files::ENDPOINTS.iter().map(|(path, method, _)| (*path, method.clone())))
}

/// What a guest can write has limits of its own.
async fn limit_saves(
    State(limit): State<Arc<RateLimit<UserId>>>,
    Extension(context): Extension<RequestContext>,
    request: Request,
    next: Next,
) -> HttpResult<Response> {
    let is_save = request.method() == Method::POST && !NOT_SAVES.contains(&request.uri().path());
    if is_save && let Some(user) = context.actor.user_id() {
        limit.spend(user)?;
    }
    Ok(next.run(request).await)
}

/// It comes before `run_to_completion`, so that an unfinished body is let go with its connection.
async fn receive_form(
    Extension(context): Extension<RequestContext>,
    request: Request,
    next: Next,
) -> HttpResult<Response> {
    let (parts, body) = request.into_parts();
    let endpoint = server_fn_paths().find(|(path, _)| *path == parts.uri.path());
    let (_, method) = endpoint.ok_or(ErrorCode::NotFound)?;
    require(method == parts.method, ErrorCode::WrongMethod)?;

    let wait = context.app.live.timings().body_wait;
    let Some(user) = context.actor.user_id() else {
        // A user whose sign-in has ended may be saving a bot, and needs to hear that.
        let is_open = OPEN_TO_GUESTS.contains(&parts.uri.path());
        let refusal = if is_open { ErrorCode::TooLarge } else { ErrorCode::SignInRequired };
        let form = bodies::read_guests_form(body, wait).await?.ok_or(refusal)?;
        return Ok(next.run(Request::from_parts(parts, form.into())).await);
    };
    let form = match WITH_A_ROSTER.contains(&parts.uri.path()) {
        true => bodies::read_roster(body, user, wait).await?,
        false => bodies::read_users_form(body, user, wait).await?,
    };
    Ok(next.run(Request::from_parts(parts, form.bytes.clone().into())).await)
}

async fn call_server_function(request: Request) -> HttpResult<Response> {
    let (mut parts, body) = request.into_parts();
    // Leptos redirects whatever accepts HTML. Only a form that a page posted should be.
    let accept = parts.headers.get(header::ACCEPT).and_then(|value| value.to_str().ok());
    let is_form = parts.method == Method::POST
        && accept.is_some_and(|accept| accept.contains("text/html"))
        && parts.headers.contains_key(header::REFERER);
    if !is_form {
        parts.headers.remove(header::ACCEPT);
    }

    let request = Request::from_parts(parts, body);
    let response = leptos_axum::handle_server_fns(request).await.into_response();
    if is_form || !response.headers().contains_key(SERVER_FN_ERROR_HEADER) {
        return Ok(response);
    }
    // Leptos gives every error the status 500.
    let (head, body) = response.into_parts();
    let body = to_bytes(body, bodies::FORM_BYTES).await.map_err(internal)?;
    let error: ApiError = serde_json::from_slice(&body).map_err(internal)?;
    // Signing out removes the cookie even if it then fails.
    let cookies = head.headers.get_all(header::SET_COOKIE).into_iter();
    let cookies = AppendHeaders(cookies.map(|cookie| (header::SET_COOKIE, cookie.clone())));
    Ok((cookies, HttpError::from(error)).into_response())
}
