//! What the server counts, for Prometheus. No label holds anything that a user wrote.

use std::time::Duration;

use prometheus_client::{
    encoding::text::encode,
    metrics::{counter::Counter, family::Family, gauge::ConstGauge, histogram::Histogram},
    registry::Registry,
};

use super::{Reply, Site, internal};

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
}

impl Site {
    /// In the OpenMetrics text format. It is still given while the database is down.
    pub(super) async fn metrics_text(&self) -> Reply<String> {
        let (now, backlog) = (self.arena.activity(), self.store.backlog().await.ok());
        let mut gauges = vec![
            ("database_up", "1 if the database answers", u64::from(backlog.is_some())),
            ("runner_cores", "Cores that run bots", *self.runner.cores.borrow() as u64),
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
        let Metrics { requests, request_seconds } = &self.metrics;
        registry.register("requests", "HTTP requests", requests.clone());
        registry.register("request_seconds", "Time to answer one", request_seconds.clone());
        let mut text = String::new();
        encode(&mut text, &registry).map_err(internal)?;
        Ok(text)
    }
}
