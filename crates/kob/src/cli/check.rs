//! `kob check`: compiles bots, and warns of likely mistakes in them.

use std::{path::PathBuf, process::ExitCode};

use kob_protocol::BotKind;
use kob_sandbox::{Launcher, Sandbox};

use super::{
    files::read_code,
    output::{LanguageFlag, Reporter},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Bots to check
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    language: LanguageFlag,
}

pub fn run(Arguments { files, strict, language }: Arguments) -> anyhow::Result<ExitCode> {
    let mut sandbox = Sandbox::new(Launcher::this_program()?);
    let mut has_failed = false;
    for file in files {
        let code = match read_code(&file) {
            Ok(code) => code,
            Err(error) => {
                eprintln!("{error:#}");
                has_failed = true;
                continue;
            }
        };
        let reporter = Reporter { file: file.display(), code: code.text(), language };
        if let Err(failure) = sandbox.check(&code)? {
            eprintln!("{}", reporter.failure(&failure));
            has_failed = true;
            continue;
        }
        if code.kind() != BotKind::Rhai {
            continue;
        }
        for warning in sandbox.warnings(&code)? {
            eprintln!("{}", reporter.warning(&warning));
            has_failed |= strict;
        }
    }
    Ok(if has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
