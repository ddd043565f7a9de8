//! Conversions for the columns that hold a time or JSON.

use kob_protocol::Timestamp;
use serde::{Serialize, de::DeserializeOwned};
use time::{OffsetDateTime, format_description::well_known::Rfc3339};

/// Cut to the millisecond, so that either database gives back exactly what it was given.
pub fn now() -> OffsetDateTime {
    OffsetDateTime::now_utc().truncate_to_millisecond()
}

pub fn from_unix_time(seconds: i64) -> OffsetDateTime {
    OffsetDateTime::from_unix_timestamp(seconds).unwrap_or(OffsetDateTime::UNIX_EPOCH)
}

pub fn timestamp(moment: OffsetDateTime) -> Timestamp {
    Timestamp(moment.to_utc().format(&Rfc3339).unwrap_or_default())
}

pub fn to_json(value: Option<&impl Serialize>) -> Option<String> {
    serde_json::to_string(value?).ok()
}

/// For a bot's failure, which only explains a row. One that cannot be read is left out, so that the
/// bot or the game can still be opened.
pub fn from_json<T: DeserializeOwned>(json: Option<&str>) -> Option<T> {
    serde_json::from_str(json?).ok()
}

pub fn unix_ms(moment: OffsetDateTime) -> i64 {
    (moment.unix_timestamp_nanos() / 1_000_000) as i64
}
