//! What every feature needs: errors, random numbers, rate limits, timings, and checks of users' input.

mod error;
mod input;
mod random;
pub mod rate_limits;
mod secret;
mod semaphore;
mod timings;
pub mod usernames;

pub use self::{
    error::{ServerError, ServerResult, internal, require},
    input::{checked_name, page_number, search_text},
    random::{random_bits, random_bytes, random_hex, random_seed},
    secret::SiteSecret,
    semaphore::{Load, Permit, ResizableSemaphore},
    timings::{BadTimings, Timings},
};
