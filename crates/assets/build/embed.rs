//! Writes the Rust that puts the assets into the binary.

use std::{fmt::Write, fs};

use crate::Build;

pub fn write_list(build: &Build, hash: &str) -> anyhow::Result<()> {
    let mut entries = String::new();
    for file in fs::read_dir(&build.assets)? {
        let file = file?;
        writeln!(entries, "({:?}, include_bytes!({:?})),", file.file_name(), file.path())?;
    }
    let code = format!(
        "pub const FOLDER: &str = {hash:?};\nstatic FILES: &[(&str, &[u8])] = &[{entries}];"
    );
    Ok(fs::write(build.out.join("files.rs"), code)?)
}
