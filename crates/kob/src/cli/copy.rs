//! `kob copy`.

use std::process::ExitCode;

use kob_store::{Database, Restored, copy_site};

use super::data::DataFlags;

#[derive(clap::Args)]
pub struct Arguments {
    /// The database to copy it to, as postgres://USER:PASSWORD@HOST/NAME or sqlite://PATH
    #[arg(long, env = "KOB_COPY_TO", value_name = "URL", hide_env_values = true)]
    to: String,
    /// Replace the site that is there
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    data: DataFlags,
}

#[tokio::main]
pub async fn run(Arguments { to, replace, data }: Arguments) -> anyhow::Result<ExitCode> {
    let from = data.database()?;
    let to = Database::from_url(&to)?;
    let Restored { users, games, set_aside } = copy_site(&from, &to, replace).await?;
    println!("Copied {} to {}. Users: {users}. Games: {games}.", from.name(), to.name());
    if let Some(old) = set_aside {
        println!("The database that was there is now {}", old.display());
    }
    Ok(ExitCode::SUCCESS)
}
