use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{Reply, require};
use crate::protocol::{ErrorCode, USERNAME_LENGTH};

/// Letters that draw nothing, and so could make one name look like another.
const BLANK_LETTERS: [char; 4] = ['\u{115f}', '\u{1160}', '\u{3164}', '\u{ffa0}'];

/// The name as it is shown.
pub fn validate(typed: &str) -> Reply<String> {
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

/// What makes a name unique: letter case and full-width forms count for nothing.
pub fn key(name: &str) -> String {
    caseless::default_case_fold_str(&name.trim().nfkc().collect::<String>()).nfkc().collect()
}
