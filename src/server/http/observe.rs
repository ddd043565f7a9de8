//! What a host can watch: the log of requests, health and metrics.

use std::{sync::Arc, time::Instant};

use axum::{
    Router,
    extract::{MatchedPath, Request, State},
    http::header,
    middleware::Next,
    response::{IntoResponse, Response},
    routing::get,
};
use tokio::net::TcpListener;

use super::api;
use crate::server::{Reply, Site, bus::Bus};

/// It names the route and never the address, which can hold the key to a challenge or a tournament.
pub async fn record(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let endpoint =
        api::endpoints().map(|(path, _)| path).find(|&path| path == request.uri().path());
    let matched = request.extensions().get::<MatchedPath>().map(MatchedPath::as_str);
    let route = endpoint.or(matched).unwrap_or("unknown").to_owned();
    let began = Instant::now();
    let response = next.run(request).await;
    let (status, took) = (response.status().as_u16(), began.elapsed());
    tracing::debug!(route, status, microseconds = took.as_micros() as u64, "a request");
    site.metrics.count_request(route, status, took);
    response
}

/// The start time lets a page under `scripts/dev` see that the server is a new one.
pub async fn health(State(site): State<Arc<Site>>, started: u128) -> Reply<String> {
    site.arena.require_open()?;
    site.bus.as_ref().map_or(Ok(()), Bus::require_connected)?;
    site.store.ping().await?;
    Ok(format!("ok, started at {started}\n"))
}

/// On a port of its own, so that opening the site to the world does not open this.
pub async fn serve_metrics(site: Arc<Site>, listener: TcpListener) -> std::io::Result<()> {
    axum::serve(listener, Router::new().route("/metrics", get(metrics)).with_state(site)).await
}

async fn metrics(State(site): State<Arc<Site>>) -> Reply<impl IntoResponse> {
    let kind = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, kind)], site.metrics_text().await?))
}
