use std::path::PathBuf;

use super::{AllGood, place::Place};
use crate::server::back_up;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to write. It must not exist yet
    file: PathBuf,
    #[command(flatten)]
    place: Place,
}

#[tokio::main]
pub async fn run(Arguments { file, place }: Arguments) -> anyhow::Result<AllGood> {
    back_up(&place.database()?, &file).await?;
    println!("Backed up to {}", file.display());
    Ok(true)
}
