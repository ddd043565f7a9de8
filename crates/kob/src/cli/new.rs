//! `kob new`: writes a starter bot to a folder.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, ensure};
use kob_protocol::STARTER_CODE;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(ignore_case = true)]
    language: Language,
    /// It is made if it is not there. No file in it is overwritten
    folder: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Rhai,
    #[value(alias = "py")]
    Python,
    Java,
    #[value(alias = "c++")]
    Cpp,
    Rust,
}

/// A file's name in the new folder, and its text.
macro_rules! starter_file {
    ($language:literal, $name:literal) => {
        ($name, include_str!(concat!("../../starters/", $language, "/", $name)))
    };
}

/// Cargo would take a `Cargo.toml` in this repository for a second program to install.
const RUST_MANIFEST: &str = r#"[package]
name = "bot"
version = "0.1.0"
edition = "2021"

[profile.release]
lto = true
panic = "abort"
strip = true

[workspace]
"#;

impl Language {
    fn files(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Rhai => &[("bot.rhai", STARTER_CODE)],
            Self::Python => &[starter_file!("python", "bot.py"), starter_file!("python", "kob.py")],
            Self::Java => &[
                starter_file!("java", "Bot.java"),
                starter_file!("java", "BotInterface.java"),
                starter_file!("java", "Game.java"),
                starter_file!("java", "Main.java"),
            ],
            Self::Cpp => &[
                starter_file!("cpp", "bot.cpp"),
                starter_file!("cpp", "kob.hpp"),
                starter_file!("cpp", "Makefile"),
            ],
            Self::Rust => &[
                starter_file!("rust", "src/main.rs"),
                starter_file!("rust", "src/kob.rs"),
                starter_file!("rust", "src/kob/host.rs"),
                starter_file!("rust", "Makefile"),
                ("Cargo.toml", RUST_MANIFEST),
            ],
        }
    }

    /// To build it, to try it, and to put it on a site.
    fn commands(self) -> &'static [&'static str] {
        match self {
            Self::Rhai => &["kob match bot.rhai house:flood", "kob push bot.rhai --ladder"],
            Self::Python => &[
                "kob match 'exec:python3 bot.py' house:flood",
                "kob connect 'exec:python3 bot.py' --title 'My Python bot'",
            ],
            Self::Java => &[
                "javac -encoding UTF-8 -d classes *.java",
                "kob match 'exec:java -cp classes Main' house:flood",
                "kob connect 'exec:java -cp classes Main' --title 'My Java bot'",
            ],
            Self::Cpp => &[
                "make",
                "kob match bot.wasm house:flood",
                "kob push bot.wasm --title 'My C++ bot' --ladder",
            ],
            Self::Rust => &[
                "make",
                "kob match bot.wasm house:flood",
                "kob push bot.wasm --title 'My Rust bot' --ladder",
            ],
        }
    }
}

pub fn run(Arguments { language, folder }: Arguments) -> anyhow::Result<ExitCode> {
    for (name, _) in language.files() {
        let path = folder.join(name);
        ensure!(!path.exists(), "{} is there already; choose another folder", path.display());
    }
    for (name, text) in language.files() {
        let path = folder.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(&folder))
            .and_then(|()| fs::write(&path, text));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "Your bot is {}. In its folder, run:\n",
        folder.join(language.files()[0].0).display()
    )?;
    for command in language.commands() {
        writeln!(out, "    {command}")?;
    }
    writeln!(
        out,
        "\nThe last needs a site's address in KOB_SERVER, and a token from its Settings page in KOB_TOKEN."
    )?;
    Ok(ExitCode::SUCCESS)
}
