//! Running the programs that the build needs.

use std::process::Command;

use anyhow::{Context, ensure};

/// Gives what the program printed.
pub fn run(command: &mut Command) -> anyhow::Result<String> {
    let tool = command.get_program().to_string_lossy().into_owned();
    let output = command.output().with_context(|| {
        format!("the browser assets need `{tool}`. docs/building.md lists the tools")
    })?;
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`{tool}` could not build the browser assets:\n{log}");
    Ok(String::from_utf8(output.stdout)?)
}
