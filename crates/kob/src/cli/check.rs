//! `kob check`: compiles bots.

use std::{path::PathBuf, process::ExitCode};

use kob_sandbox::{Launcher, Sandbox};

use super::{files::read_code, output::describe_failure};

#[derive(clap::Args)]
pub struct Arguments {
    /// Bots to compile
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(Arguments { files }: Arguments) -> anyhow::Result<ExitCode> {
    let mut sandbox = Sandbox::new(Launcher::this_program()?);
    let mut exit_code = ExitCode::SUCCESS;
    for file in files {
        let fault = match read_code(&file) {
            Ok(code) => match sandbox.check(&code)? {
                Ok(()) => continue,
                Err(failure) => describe_failure(file.display(), &failure),
            },
            Err(error) => format!("{error:#}"),
        };
        eprintln!("{fault}");
        exit_code = ExitCode::FAILURE;
    }
    Ok(exit_code)
}
