//! The flags that say where a site's data is.

use std::{fs::DirBuilder, os::unix::fs::DirBuilderExt, path::PathBuf};

use anyhow::Context;
use kob_store::Database;

#[derive(clap::Args)]
pub struct DataFlags {
    /// The folder that holds the site's data
    #[arg(long, global = true, env = "KOB_DATA", value_name = "DIR", default_value = "kob-data")]
    data: PathBuf,
    /// A database elsewhere, as sqlite://PATH or postgres://USER:PASSWORD@HOST/NAME
    #[arg(long, global = true, env = "KOB_DATABASE", value_name = "URL", hide_env_values = true)]
    database: Option<String>,
}

impl DataFlags {
    pub fn database(&self) -> anyhow::Result<Database> {
        match &self.database {
            Some(url) => Database::from_url(url),
            None => Ok(Database::Sqlite(self.data.join("kob.sqlite"))),
        }
    }

    /// Makes the data folder too, if it is needed.
    pub fn prepare(&self) -> anyhow::Result<Database> {
        if self.database.is_none() {
            // It will hold password hashes and the signing secret.
            let made = DirBuilder::new().recursive(true).mode(0o700).create(&self.data);
            made.with_context(|| format!("cannot create the data folder {}", self.data.display()))?;
        }
        self.database()
    }
}
