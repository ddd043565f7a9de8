//! Running the programs that the build needs.

use std::{
    env,
    ffi::OsStr,
    io::{self, Write},
    path::Path,
    process::Command,
};

use crate::Outcome;

/// A program that compiles Rust into `cache`, out of reach of the outer build's settings.
pub fn nested_build(program: impl AsRef<OsStr>, cache: &Path) -> Command {
    let erased = env::var_os("CARGO_CFG_ERASE_COMPONENTS").is_some();
    let mut command = Command::new(program);
    command
        .env("CARGO_TARGET_DIR", cache)
        .env("CARGO_BUILD_BUILD_DIR", cache)
        .env("RUSTFLAGS", if erased { "--cfg erase_components" } else { "" });
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        // Trunk refuses NO_COLOR=1.
        let outer = ["CARGO_FEATURE_", "CARGO_CFG_", "CARGO_ENCODED_", "RUSTC_", "NO_COLOR"];
        if outer.iter().any(|prefix| text.starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    command
}

pub fn run(command: &mut Command) -> Outcome {
    let tool = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|error| {
        format!(
            "the browser assets need `{tool}`, which could not be started: {error}\n\
             scripts/build installs it; docs/building.md lists the tools."
        )
    })?;
    if output.status.success() {
        return Ok(());
    }
    io::stderr().write_all(&output.stdout)?;
    io::stderr().write_all(&output.stderr)?;
    let log = String::from_utf8_lossy(&output.stderr);
    Err(format!("`{tool}` could not build the browser assets:\n{log}").into())
}
