//! `kob restore`.

use std::{
    path::{self, PathBuf},
    process::ExitCode,
};

use kob_store::{Database, Restored, restore};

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
    let database = data.prepare()?;
    let Restored { users, games, set_aside } = restore(&database, &file, replace).await?;
    println!("Restored. Users: {users}. Games: {games}.");
    if let Some(old) = set_aside {
        println!("The database that was there is now {}", old.display());
    } else if let Database::Sqlite(new) = database {
        // It may have been run in the wrong folder.
        let new = path::absolute(new)?;
        println!(
            "There was no site at {}, so this is a new one. --data names another folder.",
            new.display()
        );
    }
    Ok(ExitCode::SUCCESS)
}
