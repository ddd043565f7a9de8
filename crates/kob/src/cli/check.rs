use std::path::PathBuf;

use kob_sandbox::{Launcher, Sandbox};

use super::{
    AllGood,
    contender::{describe, read_code},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Bots to compile
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(Arguments { files }: Arguments) -> anyhow::Result<AllGood> {
    let mut sandbox = Sandbox::new(Launcher::this_program()?);
    let mut all_good = true;
    for file in files {
        let fault = match read_code(&file) {
            Ok(code) => {
                sandbox.check(&code)?.err().map(|failure| describe(file.display(), &failure))
            }
            Err(error) => Some(format!("{error:#}")),
        };
        if let Some(fault) = fault {
            eprintln!("{fault}");
            all_good = false;
        }
    }
    Ok(all_good)
}
