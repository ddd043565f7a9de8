//! The bytes that a module keeps between turns, as a [`Memory`]. That is a JSON object, as a Rhai
//! bot's is, so pins, journals and the debugger need not know the difference.

use kob_rules::Memory;
use serde::{Deserialize, Serialize};

/// Either form takes at most two characters a byte, which fits in a memory's 64 KiB.
pub const MOST_BYTES: u32 = 30 * 1024;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kept {
    Text(String),
    Hex(String),
}

pub fn load(memory: &Memory) -> Vec<u8> {
    match memory.0.as_deref().and_then(|json| serde_json::from_str(json).ok()) {
        Some(Kept::Text(text)) => text.into_bytes(),
        Some(Kept::Hex(digits)) => hex::decode(digits).unwrap_or_default(),
        None => Vec::new(),
    }
}

pub fn save(bytes: &[u8]) -> Memory {
    let kept = match str::from_utf8(bytes) {
        Ok("") => return Memory(None),
        Ok(text) if !text.contains(char::is_control) => Kept::Text(text.to_owned()),
        _ => Kept::Hex(hex::encode(bytes)),
    };
    Memory(serde_json::to_string(&kept).ok())
}
