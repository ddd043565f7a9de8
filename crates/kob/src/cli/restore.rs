//! `kob restore`.

use std::{path::PathBuf, process::ExitCode};

use kob_store::{Restored, restore};

use super::data::DataFlags;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file from kob backup
    file: PathBuf,
    /// Replace the site that is there. A SQLite database is kept under another name
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    data: DataFlags,
}

#[tokio::main]
pub async fn run(Arguments { file, replace, data }: Arguments) -> anyhow::Result<ExitCode> {
    let Restored { users, games, set_aside } = restore(&data.prepare()?, &file, replace).await?;
    println!("Restored. Users: {users}. Games: {games}.");
    if let Some(old) = set_aside {
        println!("The database that was there is now {}", old.display());
    }
    Ok(ExitCode::SUCCESS)
}
