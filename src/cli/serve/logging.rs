use std::io::{self, IsTerminal};

use tracing::Level;
use tracing_subscriber::{EnvFilter, filter::filter_fn, fmt, prelude::*};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

pub fn start(filter: &str, format: LogFormat) {
    // Libraries put queries' values and sockets' frames in their finer levels, whatever is asked for.
    let no_secrets = filter_fn(|event| {
        event.target().starts_with("king_of_bots") || *event.level() <= Level::WARN
    });
    // On a full disk the log may fail, and reporting that to the same stream would panic.
    let lines = fmt::layer().with_writer(io::stderr).log_internal_errors(false);
    let lines = match format {
        LogFormat::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    // A mistyped level reads as a module's name, and alone it would silence every error.
    let wanted = EnvFilter::new(format!("warn,{filter}"));
    tracing_subscriber::registry().with(lines).with(no_secrets).with(wanted).init();
}
