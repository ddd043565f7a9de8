use std::path::PathBuf;

use kob_store::back_up;

use super::{AllGood, place::Place};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to write. It must not exist yet
    file: PathBuf,
    #[command(flatten)]
    place: Place,
}

#[tokio::main]
pub async fn run(Arguments { file, place }: Arguments) -> anyhow::Result<AllGood> {
    let database = place.database()?;
    back_up(&database, &file).await?;
    println!("Backed up {} to {}", database.name(), file.display());
    Ok(true)
}
