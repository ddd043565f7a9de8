//! The three kinds of bot, and what each has for code.
//!
//! Versions, entries and submissions all store a bot's code as text. For a bot that is not in Rhai,
//! that text is a short reference, which no Rhai program can be mistaken for.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::BotId;

pub const MODULE_BYTES: usize = 4 << 20;
/// What every WebAssembly module starts with.
pub const MODULE_MAGIC: &[u8] = b"\0asm";

/// All of a bot's versions are of one kind, so an entry cannot turn into one that was not allowed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BotKind {
    #[default]
    Rhai,
    Wasm,
    /// It runs on its owner's computer.
    Remote,
}

impl BotKind {
    pub fn is_rhai(&self) -> bool {
        *self == Self::Rhai
    }

    pub fn of(code: &str) -> Self {
        match BotSource::of(code) {
            BotSource::Rhai => Self::Rhai,
            BotSource::Module(_) => Self::Wasm,
            BotSource::Remote(_) => Self::Remote,
        }
    }
}

/// The kinds of bot that a tournament or an assignment takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AllowedBots {
    Rhai,
    /// Rhai and WebAssembly.
    #[default]
    Budgeted,
    Any,
}

impl AllowedBots {
    pub fn include(self, kind: BotKind) -> bool {
        match kind {
            BotKind::Rhai => true,
            BotKind::Wasm => self != Self::Rhai,
            BotKind::Remote => self == Self::Any,
        }
    }
}

/// What a bot's code stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum BotSource {
    /// The code itself.
    Rhai,
    Module(ModuleRef),
    Remote(BotId),
}

impl BotSource {
    pub fn of(code: &str) -> Self {
        let remote = code.strip_prefix("remote:").and_then(|id| id.parse().ok());
        match (code.parse(), remote) {
            (Ok(module), _) => Self::Module(module),
            (_, Some(bot)) => Self::Remote(bot),
            _ => Self::Rhai,
        }
    }

    pub fn remote_code(bot: BotId) -> String {
        format!("remote:{bot}")
    }
}

/// Names a module, as `wasm:SHA256:BYTES`. Only someone who has the module, or may read a bot that is
/// made of it, can know its hash. So the name is also the right to download it.
#[derive(Clone, Debug, PartialEq)]
pub struct ModuleRef {
    /// In lower-case hexadecimal.
    pub sha256: String,
    pub bytes: usize,
}

impl ModuleRef {
    /// Enough of the hash for a person to tell two modules apart.
    pub fn short_hash(&self) -> &str {
        &self.sha256[..12]
    }
}

impl fmt::Display for ModuleRef {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "wasm:{}:{}", self.sha256, self.bytes)
    }
}

impl FromStr for ModuleRef {
    type Err = ();

    fn from_str(code: &str) -> Result<Self, ()> {
        let rest = code.strip_prefix("wasm:").ok_or(())?;
        let (sha256, bytes) = rest.split_once(':').ok_or(())?;
        let is_hex = |digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f');
        let module = Self { sha256: sha256.to_owned(), bytes: bytes.parse().map_err(drop)? };
        // Names are compared as text, so each module must have only one.
        let is_canonical =
            sha256.len() == 64 && sha256.bytes().all(is_hex) && module.to_string() == code;
        is_canonical.then_some(module).ok_or(())
    }
}

/// The language of a source file that is not a bot here, by the ending of its name.
pub fn other_language_of_file(name: &str) -> Option<&'static str> {
    let (_, ending) = name.rsplit_once('.')?;
    Some(match ending.to_ascii_lowercase().as_str() {
        "py" => "Python",
        "java" | "class" | "jar" => "Java",
        "cpp" | "cc" | "cxx" | "hpp" => "C++",
        "c" => "C",
        "rs" => "Rust",
        "go" => "Go",
        "js" | "mjs" | "ts" => "JavaScript",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_reference_is_not_rhai() {
        let module = format!("wasm:{}:12", "ab".repeat(32));
        assert_eq!(module.parse::<ModuleRef>().unwrap().to_string(), module);
        assert_eq!(BotSource::of(&BotSource::remote_code(BotId(7))), BotSource::Remote(BotId(7)));
        for code in ["", "remote:", "remote:7\n", "wasm:ab:12", &format!("{module}\n")] {
            assert_eq!(BotKind::of(code), BotKind::Rhai, "{code}");
        }
    }
}
