//! The form of a token for scripts. Only its hash is stored.

use sha2::{Digest, Sha256};

use crate::common::{ServerResult, random_hex};

const PREFIX: &str = "kob_";

pub struct Generated {
    pub token: String,
    pub hash: String,
}

pub fn generate() -> ServerResult<Generated> {
    let secret = random_hex::<20>()?;
    Ok(Generated { token: format!("{PREFIX}{secret}"), hash: hash_of_secret(&secret) })
}

/// `None` for a token of another kind.
pub fn hash(token: &str) -> Option<String> {
    token.strip_prefix(PREFIX).map(hash_of_secret)
}

fn hash_of_secret(secret: &str) -> String {
    hex::encode(Sha256::digest(secret))
}
