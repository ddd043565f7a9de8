//! Random values from the operating system, fit for secrets.

use kob_rules::Seed;

use super::{ServerResult, internal};

pub fn random_bits() -> ServerResult<u64> {
    getrandom::u64().map_err(internal)
}

pub fn random_seed() -> ServerResult<Seed> {
    random_bits().map(Seed::from_bits)
}

pub fn random_bytes<const BYTES: usize>() -> ServerResult<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(internal)?;
    Ok(bytes)
}

pub fn random_hex<const BYTES: usize>() -> ServerResult<String> {
    Ok(hex::encode(random_bytes::<BYTES>()?))
}
