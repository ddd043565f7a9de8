//! What every feature needs: errors, random numbers, limits, timings, ZIP files, spreadsheets,
//! and checks of users' input.

mod archive;
mod error;
mod input;
mod per_caller;
mod quota;
mod random;
pub mod rate_limits;
mod secret;
mod semaphore;
mod spreadsheet;
mod timings;
pub mod usernames;

pub use self::{
    archive::{Archive, Archives, Download},
    error::{ServerError, ServerResult, internal, require},
    input::{
        checked_name, checked_text, page_number, read_deadline, read_house_bots, read_time,
        search_text,
    },
    per_caller::PerCaller,
    quota::Quota,
    random::{random_bits, random_bytes, random_hex, random_seed},
    secret::SiteSecret,
    semaphore::{Load, Permit, ResizableSemaphore},
    spreadsheet::{Cell, Sheet, SheetFormat},
    timings::{BadTimings, Timings},
};
