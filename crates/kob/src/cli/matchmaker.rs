//! `kob matchmaker`: pairs players and schedules games for a cluster.

use std::process::ExitCode;

use kob_server::cluster::serve_as_matchmaker;
use kob_store::Database;

use super::{
    logging::{self, Logging},
    nats::NatsFlags,
    schedule::ScheduleFlags,
    signals::Signals,
    timings::TimingsFlag,
};

#[derive(clap::Args)]
#[command(mut_arg("nats", |nats| nats.required(true)))]
pub struct Arguments {
    /// The cluster's database, as postgres://USER:PASSWORD@HOST/NAME
    #[arg(long, env = "KOB_DATABASE", value_name = "URL", hide_env_values = true)]
    database: String,
    #[command(flatten)]
    schedule: ScheduleFlags,
    #[command(flatten)]
    logging: Logging,
    #[command(flatten)]
    nats: NatsFlags,
    #[command(flatten)]
    timings: TimingsFlag,
}

#[tokio::main]
pub async fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    logging::start(&arguments.logging);
    let timings = arguments.timings.timings();
    let database =
        Database::from_url(&arguments.database)?.with_timeouts(timings.postgres_timeouts());
    let nats = arguments.nats.nats();
    let schedule = arguments.schedule.schedule()?;
    let mut signals = Signals::catch()?;
    tokio::select! {
        failure = serve_as_matchmaker(&database, &nats, schedule, timings) => failure?,
        _ = signals.next() => tracing::info!("stopped"),
    }
    Ok(ExitCode::SUCCESS)
}
