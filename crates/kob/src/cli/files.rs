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
pub const NOT_UTF_8: &str = "it is not UTF-8 text; save it again as UTF-8";

pub fn read_code(path: &Path) -> anyhow::Result<Code> {
    Ok(Code::new(&read_text(path, CODE_KIB)?))
}

/// Reads a text file, or stdin for `-`. An error starts with the path.
pub fn read_text(path: &Path, limit_kib: u64) -> anyhow::Result<String> {
    read_up_to(path, limit_kib).with_context(|| path.display().to_string())
}

fn read_up_to(path: &Path, limit_kib: u64) -> anyhow::Result<String> {
    let limit = limit_kib * 1024;
    let mut bytes = Vec::new();
    // One byte more shows whether there is too much.
    open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "it is larger than the limit of {limit_kib} KiB");
    String::from_utf8(bytes).context(NOT_UTF_8)
}

/// Stdin for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}
