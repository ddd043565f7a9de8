//! What a host can watch: the log of requests, and the health check.

use std::{
    sync::Arc,
    time::{Instant, SystemTime},
};

use axum::{
    extract::{MatchedPath, Request, State},
    middleware::Next,
    response::Response,
    routing::{MethodRouter, get},
};
use kob_server::App;

use super::{Metrics, api, error::HttpResult};

/// It names the route and never the address, which can hold the key to a challenge or a tournament.
pub async fn log_request(State(metrics): State<Metrics>, request: Request, next: Next) -> Response {
    let endpoint =
        api::endpoints().map(|(path, _)| path).find(|&path| path == request.uri().path());
    let asset = kob_assets::route_of(request.uri().path());
    let matched = request.extensions().get::<MatchedPath>().map(MatchedPath::as_str);
    let route = endpoint.or(asset).or(matched).unwrap_or("unknown").to_owned();
    let began = Instant::now();
    let response = next.run(request).await;
    let took = began.elapsed();
    let status = response.status().as_u16();
    tracing::debug!(route, status, microseconds = took.as_micros() as u64, "a request");
    metrics.count_request(route, status, took);
    response
}

/// The start time lets a page under `scripts/dev` see that the server is a new one.
pub fn health(app: Arc<App>) -> MethodRouter {
    let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    get(move || check_health(app, started))
}

async fn check_health(app: Arc<App>, started: u128) -> HttpResult<String> {
    app.check_health().await?;
    Ok(format!("ok, started at {started}\n"))
}
