//! The hidden flag with which tests shorten a service's waits.

use std::sync::Arc;

use kob_server::common::{BadTimings, Timings};

#[derive(clap::Args)]
pub struct TimingsFlag {
    /// Waits to change, such as turn_pace=20,countdown=0
    #[arg(long, env = "KOB_TIMINGS", value_name = "NAME=MS,..", value_parser = parse, hide = true)]
    timings: Option<Arc<Timings>>,
}

impl TimingsFlag {
    pub fn timings(&self) -> Arc<Timings> {
        self.timings.clone().unwrap_or_default()
    }
}

fn parse(text: &str) -> Result<Arc<Timings>, BadTimings> {
    text.parse().map(Arc::new)
}
