use std::{
    fs::DirBuilder, io::IsTerminal, num::NonZeroU16, os::unix::fs::DirBuilderExt, path::PathBuf,
    thread,
};

use anyhow::{Context, ensure};
use clap::builder::BoolishValueParser;
use tokio::{
    net::TcpListener,
    signal::unix::{SignalKind, signal},
};
use tracing_subscriber::EnvFilter;

use super::AllGood;
use crate::{
    protocol::Budget,
    server::{Database, Settings, Site, http},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The address to listen on. 0.0.0.0:3000 lets other computers in
    #[arg(long, env = "KOB_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:3000")]
    listen: String,
    /// The folder that holds the database
    #[arg(long, env = "KOB_DATA", value_name = "DIR", default_value = "kob-data")]
    data: PathBuf,
    /// A database elsewhere, as sqlite://PATH
    #[arg(long, env = "KOB_DATABASE", value_name = "URL", hide_env_values = true)]
    database: Option<String>,
    /// Let guests read games and rankings, and watch
    #[arg(long, env = "KOB_PUBLIC", value_parser = BoolishValueParser::new())]
    public: bool,
    /// Operations that a bot may use in a turn. It can be raised, but not lowered
    #[arg(long, env = "KOB_BUDGET", value_name = "OPS", default_value_t)]
    budget: Budget,
    /// The most processes that run bots [default: two for each core, and at least 4]
    #[arg(long, env = "KOB_WORKERS", value_name = "N")]
    workers: Option<NonZeroU16>,
    /// The most games with a bot at once; more wait their turn [default: four for each core]
    #[arg(long, env = "KOB_BOT_GAMES", value_name = "N")]
    bot_games: Option<NonZeroU16>,
    /// How many ladder or tournament games one user may have running. The server runs up to twice as
    /// many [default: one for each core]
    #[arg(long, env = "KOB_LADDER_GAMES", value_name = "N")]
    ladder_games: Option<NonZeroU16>,
    /// Make pages reload when the server restarts, for scripts/dev
    #[arg(long, hide = true)]
    reload: bool,
}

#[tokio::main]
pub async fn run(arguments: Arguments) -> anyhow::Result<AllGood> {
    let filter =
        EnvFilter::try_from_env("KOB_LOG").unwrap_or_else(|_| "warn,king_of_bots=info".into());
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr);
    log.with_ansi(std::io::stderr().is_terminal()).init();

    // The port comes first. If it is busy, the other server's games must not be taken for dead.
    let listener = TcpListener::bind(&arguments.listen).await;
    let listener = listener.with_context(|| format!("cannot listen on {}", arguments.listen))?;
    let site = Site::open(settings(arguments)?).await?;
    let mut terminate = signal(SignalKind::terminate())?;
    println!("King of Bots is at http://{}", listener.local_addr()?);
    tokio::select! {
        outcome = http::serve(site, listener) => outcome?,
        _ = terminate.recv() => {}
        _ = tokio::signal::ctrl_c() => {}
    }
    Ok(true)
}

fn settings(arguments: Arguments) -> anyhow::Result<Settings> {
    let Arguments { data, public, budget, reload, .. } = arguments;
    ensure!(
        budget >= Budget::STANDARD,
        "--budget cannot be below {}, which bots rely on",
        Budget::STANDARD
    );
    let database = match arguments.database {
        Some(url) => {
            ensure!(url.starts_with("sqlite:"), "--database must be a sqlite:// URL");
            Database::Url(url)
        }
        None => {
            // It will hold password hashes and the signing secret.
            let made = DirBuilder::new().recursive(true).mode(0o700).create(&data);
            made.with_context(|| format!("cannot create the data folder {}", data.display()))?;
            Database::File(data.join("kob.sqlite"))
        }
    };
    let cores = thread::available_parallelism()?.get();
    Ok(Settings {
        database,
        public,
        budget,
        workers: arguments.workers.map_or((2 * cores).max(4), |workers| workers.get().into()),
        bot_games: arguments.bot_games.map_or(4 * cores, |games| games.get().into()),
        ladder_games: arguments.ladder_games.map_or(cores, |games| games.get().into()),
        reload,
    })
}
