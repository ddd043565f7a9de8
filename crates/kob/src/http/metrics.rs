//! What the server counts, for Prometheus. No label holds anything that a user wrote.

use std::{sync::Arc, time::Duration};

use axum::{Router, http::header, response::IntoResponse, routing::get};
use kob_server::{App, Status, common::internal};
use prometheus_client::{
    encoding::text::encode,
    metrics::{counter::Counter, family::Family, gauge::ConstGauge, histogram::Histogram},
    registry::Registry,
};
use tokio::net::TcpListener;

use super::error::HttpResult;

/// Clones count together.
#[derive(Clone)]
pub struct Metrics {
    requests: Family<[(&'static str, String); 2], Counter>,
    request_seconds: Histogram,
}

impl Default for Metrics {
    fn default() -> Self {
        let buckets = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10.0];
        Self { requests: Family::default(), request_seconds: Histogram::new(buckets) }
    }
}

impl Metrics {
    pub fn count_request(&self, route: String, status: u16, took: Duration) {
        self.requests.get_or_create(&[("route", route), ("status", status.to_string())]).inc();
        self.request_seconds.observe(took.as_secs_f64());
    }

    /// In the OpenMetrics text format.
    fn encode(&self, status: Status) -> HttpResult<String> {
        let Status { activity: now, runner_cores, backlog } = status;
        let mut gauges = vec![
            ("database_up", "1 if the database answers", u64::from(backlog.is_some())),
            ("runner_cores", "Cores that run bots", runner_cores as u64),
            ("sockets", "Open sockets", now.sockets),
            ("live_games", "Games being played", now.live_games),
            ("queued_players", "People waiting for an opponent", now.queued_players),
            ("waiting_games", "Games waiting for the runner", now.waiting_games),
            ("running_turns", "Live turns that a worker has", now.running_turns),
            ("waiting_turns", "Live turns waiting for a worker", now.waiting_turns),
        ];
        gauges.extend(backlog.into_iter().flat_map(|backlog| {
            [
                ("unsettled_bots", "Ladder bots that need more games", backlog.unsettled_bots),
                ("tournament_games", "Tournament games still to play", backlog.tournament_games),
            ]
        }));
        let mut registry = Registry::with_prefix("kob");
        for (name, help, value) in gauges {
            registry.register(name, help, ConstGauge::new(value as i64));
        }
        let Metrics { requests, request_seconds } = self;
        registry.register("requests", "HTTP requests", requests.clone());
        registry.register("request_seconds", "Time to answer one", request_seconds.clone());
        let mut text = String::new();
        encode(&mut text, &registry).map_err(internal)?;
        Ok(text)
    }
}

/// On a port of its own, so that opening the site to the world does not open this. It goes on
/// answering while the database is down.
pub async fn serve_metrics(
    app: Arc<App>,
    metrics: Metrics,
    listener: TcpListener,
) -> std::io::Result<()> {
    let router = Router::new().route("/metrics", get(move || report(app, metrics)));
    axum::serve(listener, router).await
}

async fn report(app: Arc<App>, metrics: Metrics) -> HttpResult<impl IntoResponse> {
    let kind = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, kind)], metrics.encode(app.status().await)?))
}
