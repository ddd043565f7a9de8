//! Reading the files that are named on the command line.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, bail, ensure};
use kob_protocol::{
    ApiError, BotKind, CODE_BYTES, ErrorCode, MODULE_BYTES, MODULE_MAGIC, other_language_of_file,
};
use kob_sandbox::Code;

pub const NOT_UTF_8: &str = "it is not UTF-8 text; save it again as UTF-8";
/// How a program starts on Linux, and on macOS.
const NATIVE_MAGIC: [&[u8]; 2] = [b"\x7fELF", b"\xcf\xfa\xed\xfe"];
const OTHER_LANGUAGES: &str = "run it as 'exec:COMMAND', which `kob connect` can put on a site, or build it as \
    a .wasm file. `kob new` writes an example, and the site's /docs/languages explains";

/// Reads Rhai code or a module, from stdin for `-`. An error starts with the path.
pub fn read_code(path: &Path) -> anyhow::Result<Code> {
    read_either_kind(path).with_context(|| path.display().to_string())
}

fn read_either_kind(path: &Path) -> anyhow::Result<Code> {
    let name = path.to_string_lossy();
    let is_a_command =
        name.starts_with("exec:") || other_language_of_file(&name).is_some() && name.contains(' ');
    ensure!(
        path.exists() || !is_a_command,
        "there is no such file. If it is a command, {OTHER_LANGUAGES}"
    );
    let mut bytes = Vec::new();
    // One byte more shows whether there is too much.
    open(path)?.take(MODULE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.starts_with(MODULE_MAGIC) {
        ensure!(bytes.len() <= MODULE_BYTES, ApiError::from(ErrorCode::ModuleTooLarge));
        return Ok(Code::of_module(bytes.into()));
    }
    if let Some(language) = other_language_of_file(&name) {
        bail!("it is {language}, and not Rhai; {OTHER_LANGUAGES}");
    }
    ensure!(!name.to_lowercase().ends_with(".wasm"), ApiError::from(ErrorCode::NotAModule));
    let is_native = NATIVE_MAGIC.iter().any(|magic| bytes.starts_with(magic));
    ensure!(!is_native, "it is a program for this computer; {OTHER_LANGUAGES}");
    ensure!(bytes.len() <= CODE_BYTES, "it is larger than the limit of {} KiB", CODE_BYTES / 1024);
    let code = Code::new(&String::from_utf8(bytes).context(NOT_UTF_8)?);
    ensure!(code.kind() == BotKind::Rhai, "it only names a bot that is on a site");
    Ok(code)
}

/// Stdin for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}
