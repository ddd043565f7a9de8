//! Files of records, as people save them.

use crate::{Record, RecordError};

/// Each record with the number of its first line. A record takes one line or, when it has been
/// pretty-printed, the lines from a lone `{` to a lone `}`.
pub fn read_records(text: &str) -> impl Iterator<Item = (usize, Result<Record, RecordError>)> {
    let mut lines = (1..).zip(text.lines().map(|line| line.trim_start_matches('\u{feff}')));
    std::iter::from_fn(move || {
        let (number, first) = lines.find(|(_, line)| !line.trim().is_empty())?;
        let mut json = first.to_owned();
        if first.trim() == "{" {
            for (_, line) in lines.by_ref() {
                json.push_str(line);
                if line.trim_end() == "}" {
                    break;
                }
            }
        }
        Some((number, json.parse()))
    })
}
