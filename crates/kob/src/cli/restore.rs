use std::path::PathBuf;

use kob_store::{Restored, restore};

use super::{AllGood, place::Place};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file from kob backup
    file: PathBuf,
    /// Replace the site that is there. A SQLite database is kept under another name
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    place: Place,
}

#[tokio::main]
pub async fn run(Arguments { file, replace, place }: Arguments) -> anyhow::Result<AllGood> {
    let Restored { users, games, set_aside } = restore(&place.prepare()?, &file, replace).await?;
    println!("Restored. Users: {users}. Games: {games}.");
    if let Some(old) = set_aside {
        println!("The database that was there is now {}", old.display());
    }
    Ok(true)
}
