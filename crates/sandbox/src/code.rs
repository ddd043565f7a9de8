//! A bot's program, as it is handed to a sandbox.

use std::sync::Arc;

use kob_protocol::{BotId, BotKind, BotSource, ModuleRef};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub type CodeHash = [u8; 32];

/// A bot's code: Rhai, or a reference that [`BotSource`] explains. Compiled bots are cached under a hash
/// that no author can make collide.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Arc<str>", into = "Arc<str>")]
pub struct Code {
    text: Arc<str>,
    pub(super) hash: CodeHash,
    /// What the text refers to. It is fetched only once a sandbox has said that it needs it.
    module: Option<Arc<[u8]>>,
}

impl Code {
    pub fn new(text: &str) -> Self {
        Arc::<str>::from(text).into()
    }

    pub fn of_module(bytes: Arc<[u8]>) -> Self {
        let name = ModuleRef { sha256: hex::encode(Sha256::digest(&bytes)), bytes: bytes.len() };
        Self { module: Some(bytes), ..Self::new(&name.to_string()) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn kind(&self) -> BotKind {
        BotKind::of(&self.text)
    }

    pub fn remote_bot(&self) -> Option<BotId> {
        match BotSource::of(&self.text) {
            BotSource::Remote(bot) => Some(bot),
            BotSource::Rhai | BotSource::Module(_) => None,
        }
    }

    /// What is compiled. `None` for a module that has not been fetched.
    pub fn program(&self) -> Option<&[u8]> {
        match self.kind() {
            BotKind::Wasm => self.module.as_deref(),
            BotKind::Rhai | BotKind::Remote => Some(self.text.as_bytes()),
        }
    }
}

impl From<Arc<str>> for Code {
    fn from(text: Arc<str>) -> Self {
        Self { hash: Sha256::digest(&*text).into(), text, module: None }
    }
}

impl From<Code> for Arc<str> {
    fn from(code: Code) -> Self {
        code.text
    }
}
