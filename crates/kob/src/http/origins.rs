//! Which other sites' pages may call the API.

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    extract::Request,
    http::{HeaderValue, Method, header},
    middleware::map_request,
    response::IntoResponse,
};
use kob_protocol::ErrorCode;
use tower_http::{
    cors::CorsLayer,
    csrf::{CsrfLayer, ProtectionError},
};

use super::{error::HttpError, socket::is_same_origin};

pub fn guard(api: Router, allowed: &[String]) -> anyhow::Result<Router> {
    let refuse = |_: ProtectionError| HttpError::from(ErrorCode::CrossSite).into_response();
    let csrf = allowed.iter().try_fold(CsrfLayer::new(), CsrfLayer::add_trusted_origin)?;
    let api = api.layer(csrf.with_rejection_response(refuse));
    if allowed.is_empty() {
        return Ok(api);
    }
    let origins =
        allowed.iter().map(|origin| origin.parse()).collect::<Result<Vec<HeaderValue>, _>>()?;
    let cors = CorsLayer::new()
        .allow_origin(origins.clone())
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE])
        .expose_headers([header::CONTENT_DISPOSITION, header::RETRY_AFTER])
        .max_age(Duration::from_secs(3600));
    let origins: Arc<[HeaderValue]> = origins.into();
    let token_only = move |request| std::future::ready(without_cookies(request, &origins));
    Ok(api.layer(map_request(token_only)).layer(cors))
}

/// A browser sends our cookie from a neighbouring subdomain or port. Such a page must bring a token,
/// and not act as whoever happens to be signed in here.
fn without_cookies(mut request: Request, allowed: &[HeaderValue]) -> Request {
    let headers = request.headers_mut();
    let is_allowed = headers.get(header::ORIGIN).is_some_and(|origin| allowed.contains(origin));
    if is_allowed && !is_same_origin(headers) {
        headers.remove(header::COOKIE);
    }
    request
}
