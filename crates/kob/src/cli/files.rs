//! Reading the files that are named on the command line.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, ensure};
use kob_protocol::CODE_BYTES;
use kob_sandbox::Code;

pub const CODE_KIB: u64 = CODE_BYTES as u64 / 1024;

pub fn read_code(path: &Path) -> anyhow::Result<Code> {
    Ok(Code::new(&read_text(path, CODE_KIB)?))
}

/// Reads a text file, or stdin for `-`. An error starts with the path.
pub fn read_text(path: &Path, limit_kib: u64) -> anyhow::Result<String> {
    read_up_to(path, limit_kib).with_context(|| path.display().to_string())
}

fn read_up_to(path: &Path, limit_kib: u64) -> anyhow::Result<String> {
    let is_stdin = path == Path::new("-");
    let source: Box<dyn Read> =
        if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let limit = limit_kib * 1024;
    let mut bytes = Vec::new();
    // One byte more shows whether there is too much.
    source.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "it is larger than the limit of {limit_kib} KiB");
    String::from_utf8(bytes).context("it is not UTF-8 text; save it again as UTF-8")
}
