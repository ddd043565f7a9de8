//! The flags for the log, and starting it.

use std::io::{self, IsTerminal};

use tracing::Level;
use tracing_subscriber::{EnvFilter, filter::filter_fn, fmt, prelude::*};

/// What the name of each of our crates starts with.
const OUR_CRATES: &str = "kob";

#[derive(Clone, Copy, clap::ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct Logging {
    /// What to log, as a filter such as `debug` or `warn,king_of_bots=debug`
    #[arg(long, env = "KOB_LOG", value_name = "FILTER", default_value = "warn,king_of_bots=info")]
    log: String,
    /// How to write the log, which goes to stderr
    #[arg(long, env = "KOB_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
}

pub fn start(Logging { log: filter, log_format: format }: &Logging) {
    // At their finer levels, libraries log queries' values and sockets' frames, which hold secrets.
    // So only their warnings and errors are kept, whatever the filter asks for.
    let no_secrets =
        filter_fn(|event| event.target().starts_with(OUR_CRATES) || *event.level() <= Level::WARN);
    // On a full disk the log may fail, and reporting that to the same stream would panic.
    let lines = fmt::layer().with_writer(io::stderr).log_internal_errors(false);
    let lines = match format {
        LogFormat::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    // A mistyped level reads as a module's name, and alone it would silence every error.
    let wanted = EnvFilter::new(format!("warn,{}", with_crate_names(filter)));
    tracing_subscriber::registry().with(lines).with(no_secrets).with(wanted).init();
}

/// In a filter, `king_of_bots` stands for all of our crates. A filter matches the start of a target.
fn with_crate_names(filter: &str) -> String {
    filter.replace("king_of_bots::", "kob_").replace("king_of_bots", OUR_CRATES)
}
