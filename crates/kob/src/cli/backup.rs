//! `kob backup`.

use std::{path::PathBuf, process::ExitCode};

use kob_store::back_up;

use super::data::DataFlags;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to write. It must not exist yet
    file: PathBuf,
    #[command(flatten)]
    data: DataFlags,
}

#[tokio::main]
pub async fn run(Arguments { file, data }: Arguments) -> anyhow::Result<ExitCode> {
    let database = data.database()?;
    back_up(&database, &file).await?;
    println!("Backed up {} to {}", database.name(), file.display());
    Ok(ExitCode::SUCCESS)
}
