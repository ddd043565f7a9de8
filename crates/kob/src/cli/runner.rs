use std::{num::NonZeroU16, thread};

use kob_server::cluster::serve_as_runner;

use super::{AllGood, logging, logging::Logging, nats::NatsFlags, signals::Signals};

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
}

/// It only passes messages. The work is in its children.
#[tokio::main(flavor = "current_thread")]
pub async fn run(Arguments { workers, logging, nats }: Arguments) -> anyhow::Result<AllGood> {
    logging::start(&logging);
    let cores = thread::available_parallelism()?.get().try_into().unwrap_or(u16::MAX);
    let mut signals = Signals::catch()?;
    let stop = async { _ = signals.next().await };
    serve_as_runner(&nats.nats(), workers.map_or(cores, NonZeroU16::get), stop).await?;
    tracing::info!("stopped");
    Ok(true)
}
