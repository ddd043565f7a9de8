//! Checks of arguments that several features take.

use std::ops::RangeInclusive;

use kob_protocol::{ErrorCode, House, TITLE_LENGTH};
use kob_store::PageNumber;
use time::{Duration, OffsetDateTime, format_description::well_known::Rfc3339};

use super::{ServerError, ServerResult, require};

const FURTHEST_DEADLINE: Duration = Duration::days(366);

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

/// Text of several lines, such as a comment.
pub fn checked_text(
    typed: &str,
    length: RangeInclusive<usize>,
    wrong_length: ErrorCode,
) -> ServerResult<String> {
    let text = typed.trim_end().replace("\r\n", "\n");
    require(length.contains(&text.chars().count()), wrong_length)?;
    require(
        !text.contains(|c: char| c.is_control() && !c.is_whitespace()),
        ErrorCode::ControlCharacters,
    )?;
    Ok(text)
}

/// A time as RFC 3339 writes it, within a year of now on either side.
pub fn read_time(text: &str) -> ServerResult<OffsetDateTime> {
    let time = OffsetDateTime::parse(text.trim(), &Rfc3339)
        .map_err(|cause| ServerError::from(ErrorCode::BadDeadline).because(cause))?;
    require((time - OffsetDateTime::now_utc()).abs() <= FURTHEST_DEADLINE, ErrorCode::BadDeadline)?;
    Ok(time)
}

/// The same, and still to come.
pub fn read_deadline(text: &str) -> ServerResult<OffsetDateTime> {
    let deadline = read_time(text)?;
    require(deadline > OffsetDateTime::now_utc(), ErrorCode::BadDeadline)?;
    Ok(deadline)
}

/// Names with commas between them. They come back weakest first, and each once.
pub fn read_house_bots(names: &str) -> ServerResult<Vec<House>> {
    let names = names.split(',').map(str::trim).filter(|name| !name.is_empty());
    let named: Result<Vec<House>, _> =
        names.map(|name| name.trim_start_matches("house:").parse()).collect();
    let named = named.map_err(|cause| {
        ServerError::from(ErrorCode::BadRequest).because(cause).in_field("house")
    })?;
    Ok(House::ALL.into_iter().filter(|house| named.contains(house)).collect())
}
