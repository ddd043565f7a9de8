use kob_protocol::{ErrorCode, NICKNAME_LENGTH, USERNAME_LENGTH};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{ServerResult, require};

/// Letters that draw nothing, and so could make one name look like another.
const BLANK_LETTERS: [char; 4] = ['\u{115f}', '\u{1160}', '\u{3164}', '\u{ffa0}'];

/// The name as it is shown.
pub fn validate(typed: &str) -> ServerResult<String> {
    let name: String = typed.trim().nfc().collect();
    require(USERNAME_LENGTH.contains(&name.chars().count()), ErrorCode::UsernameLength)?;
    let allowed = |c: char| {
        let visible_mark = is_combining_mark(c)
            && !matches!(c, '\u{34f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..);
        (c.is_alphanumeric() || visible_mark || "_-.@ ".contains(c)) && !BLANK_LETTERS.contains(&c)
    };
    require(name.chars().all(allowed) && !name.contains("  "), ErrorCode::UsernameCharacters)?;
    Ok(name)
}

/// A nickname need not be unique, and may hold anything that leaves the text around it alone.
pub fn nickname(typed: &str) -> ServerResult<String> {
    let name: String = typed.trim().nfc().collect();
    let turns_text_round = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    require(
        !name.contains(|c: char| c.is_control() || turns_text_round(c)),
        ErrorCode::ControlCharacters,
    )?;
    let is_blank = |c: char| {
        let has_no_width =
            matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{206f}' | '\u{feff}');
        c.is_whitespace() || is_combining_mark(c) || has_no_width || BLANK_LETTERS.contains(&c)
    };
    let fits = NICKNAME_LENGTH.contains(&name.chars().count());
    require(fits && !name.chars().all(is_blank), ErrorCode::NicknameLength)?;
    Ok(name)
}

/// What makes a name unique: letter case and full-width forms count for nothing.
pub fn key(name: &str) -> String {
    caseless::default_case_fold_str(&name.trim().nfkc().collect::<String>()).nfkc().collect()
}
