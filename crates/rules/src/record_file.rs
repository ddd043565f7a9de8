//! Files of records, as people save them.

use crate::{Record, RecordError};

/// Each record with the number of its first line. A record takes one line or, when it has been
/// pretty-printed, the lines from a lone `{` to a lone `}`.
pub fn read_records(text: &str) -> impl Iterator<Item = (usize, Result<Record, RecordError>)> {
    records_in(text.lines())
}

/// The same for a file that is read a line at a time. It reads no further than the record that it gives.
pub fn records_in(
    lines: impl Iterator<Item = impl AsRef<str>>,
) -> impl Iterator<Item = (usize, Result<Record, RecordError>)> {
    let lines = lines.map(|line| line.as_ref().trim_start_matches('\u{feff}').to_owned());
    let mut lines = (1..).zip(lines);
    std::iter::from_fn(move || {
        let (number, mut json) = lines.find(|(_, line)| !line.trim().is_empty())?;
        if json.trim() == "{" {
            for (_, line) in lines.by_ref() {
                json.push_str(&line);
                if line.trim_end() == "}" {
                    break;
                }
            }
        }
        Some((number, json.parse()))
    })
}
