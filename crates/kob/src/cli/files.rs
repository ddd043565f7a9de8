use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, ensure};

/// Reads a text file, or stdin for `-`.
pub fn read_text(path: &Path, limit_kib: u64) -> anyhow::Result<String> {
    let read = || {
        let stdin = path == Path::new("-");
        let source: Box<dyn Read> =
            if stdin { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(limit_kib * 1024 + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= limit_kib * 1024,
            "it is larger than the limit of {limit_kib} KiB"
        );
        String::from_utf8(bytes).context("it is not UTF-8 text; save it again as UTF-8")
    };
    read().with_context(|| path.display().to_string())
}
