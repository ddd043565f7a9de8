//! `kob runner`: runs bots for a cluster.

use std::{num::NonZeroU16, process::ExitCode, thread};

use kob_server::cluster::serve_as_runner;

use super::{
    logging::{self, Logging},
    nats::NatsFlags,
    signals::Signals,
    timings::TimingsFlag,
};

#[derive(clap::Args)]
#[command(mut_arg("nats", |nats| nats.required(true)))]
pub struct Arguments {
    /// How many cores to fill with bots [default: all]
    #[arg(long, env = "KOB_WORKERS", value_name = "N")]
    workers: Option<NonZeroU16>,
    #[command(flatten)]
    logging: Logging,
    #[command(flatten)]
    nats: NatsFlags,
    #[command(flatten)]
    timings: TimingsFlag,
}

/// One thread is enough: this process only passes messages, and its sandboxes do the work.
#[tokio::main(flavor = "current_thread")]
pub async fn run(arguments: Arguments) -> anyhow::Result<ExitCode> {
    logging::start(&arguments.logging);
    let cores = thread::available_parallelism()?.get().try_into().unwrap_or(u16::MAX);
    let workers = arguments.workers.map_or(cores, NonZeroU16::get);
    let mut signals = Signals::catch()?;
    let stop = async { _ = signals.next().await };
    serve_as_runner(&arguments.nats.nats(), workers, arguments.timings.timings(), stop).await?;
    tracing::info!("stopped");
    Ok(ExitCode::SUCCESS)
}
