//! What every feature needs: errors, random numbers, rate limits, and checks of users' input.

mod error;
mod input;
mod random;
pub mod rate_limits;
mod secret;
pub mod usernames;

pub use self::{
    error::{ServerError, ServerResult, internal, require},
    input::{checked_name, page_number, search_text},
    random::{random_bits, random_bytes, random_hex, random_seed},
    secret::SiteSecret,
};
