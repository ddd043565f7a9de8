//! Checks of arguments that several features take.

use std::ops::RangeInclusive;

use kob_protocol::{ErrorCode, TITLE_LENGTH};
use kob_store::PageNumber;

use super::{ServerResult, require};

/// The first page, unless the caller names another.
pub fn page_number(page: Option<u64>) -> ServerResult<PageNumber> {
    Ok(PageNumber::new(page.unwrap_or(1)).ok_or(ErrorCode::BadPage)?)
}

/// One line of text without the spaces around it, such as a token's name.
pub fn checked_name(
    typed: &str,
    length: RangeInclusive<usize>,
    wrong_length: ErrorCode,
) -> ServerResult<&str> {
    let name = typed.trim();
    require(length.contains(&name.chars().count()), wrong_length)?;
    require(!name.contains(char::is_control), ErrorCode::ControlCharacters)?;
    Ok(name)
}

/// Nothing that can be searched for is longer than a bot's title.
pub fn search_text(typed: &str) -> ServerResult<&str> {
    checked_name(typed, 0..=*TITLE_LENGTH.end(), ErrorCode::SearchLength)
}
