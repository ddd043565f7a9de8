//! Files of records, as people save them and as database tools export them.

use std::iter;

use serde_json::{Deserializer, Value};

use crate::{Record, RecordError};

const SQL_OPENINGS: [&str; 8] =
    ["--", "/*", "INSERT ", "CREATE ", "DROP ", "SET ", "BEGIN", "PRAGMA "];

/// A record or its fault, with the number of its first line.
type Numbered = (usize, Result<Record, RecordError>);

/// A record takes one line or, when it has been pretty-printed, the lines from a lone `{` to a lone
/// `}`. A file may also be one array of them. One that is empty, or is SQL, gives one error.
pub fn read_records(text: &str) -> impl Iterator<Item = Numbered> {
    records_in(text.lines())
}

/// The same for a file that is read a line at a time. Unless it is an array, it reads no further than
/// the record that it gives.
pub fn records_in<'a>(
    lines: impl Iterator<Item = impl AsRef<str>> + 'a,
) -> Box<dyn Iterator<Item = Numbered> + 'a> {
    let lines = lines.map(|line| line.as_ref().trim_start_matches('\u{feff}').to_owned());
    let mut lines = (1..).zip(lines).skip_while(|(_, line)| line.trim().is_empty()).peekable();
    let Some((number, first)) = lines.peek() else {
        return Box::new(iter::once((1, Err(RecordError::EmptyFile))));
    };
    let (number, opening) = (*number, first.trim_start().to_ascii_uppercase());
    if SQL_OPENINGS.iter().any(|word| opening.starts_with(word)) {
        // It may only be a title, so lines that look like records are still read.
        let records = lines.filter(|(_, line)| line.trim_start().starts_with('{'));
        let records = records.map(|(number, line)| (number, line.parse()));
        return Box::new(iter::once((number, Err(RecordError::SqlDump))).chain(records));
    }
    let in_brackets = opening.strip_prefix('[').map(str::trim);
    if in_brackets.is_some_and(|rest| rest.is_empty() || rest.starts_with(['{', ']'])) {
        let text: String = lines.map(|(_, line)| line + "\n").collect();
        return Box::new(array_items(&text, number).into_iter());
    }
    Box::new(iter::from_fn(move || {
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
    }))
}

/// Items are read one by one, so that each has its line and a file that was cut short gives those that it has.
fn array_items(text: &str, mut line: usize) -> Vec<Numbered> {
    let mut items = Vec::new();
    let mut rest = text;
    let mut item_length = 0;
    loop {
        let next = rest[item_length..]
            .trim_start_matches(|c: char| c.is_whitespace() || "[],".contains(c));
        line += rest[..rest.len() - next.len()].matches('\n').count();
        rest = next;
        let mut values = Deserializer::from_str(rest).into_iter::<Value>();
        match values.next() {
            Some(Ok(value)) => items.push((line, value.try_into())),
            Some(Err(cause)) => {
                items.push((line, Err(RecordError::NotJson(cause.to_string()))));
                return items;
            }
            None if items.is_empty() => return vec![(1, Err(RecordError::EmptyFile))],
            None => return items,
        }
        item_length = values.byte_offset();
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{Map, PerSeat, Seed, WallCount};

    fn games() -> [Record; 2] {
        let map = Map::generate(Seed::default(), WallCount::NONE);
        [("03", "22"), ("001", "221")]
            .map(|(a, b)| Record::with_steps(map, PerSeat::new(a, b)).unwrap())
    }

    fn read(text: &str) -> Vec<Result<Record, RecordError>> {
        read_records(text).map(|(_, record)| record).collect()
    }

    #[test]
    fn each_form_that_a_database_tool_exports_gives_the_same_games() {
        let lines = games().map(|game| json!(game).to_string()).join("\r\n");
        let forms = [
            format!("\u{feff}\n{}", json!(games())),
            format!("{:#}", json!(games())),
            lines.replace(":11,", ":\"11\","),
            lines.replace(":11,", ":11.0,"),
        ];
        for form in forms {
            assert_ne!(form, lines);
            assert_eq!(read(&form), games().map(Ok), "{form}");
        }
        assert_eq!(read(&lines.replace(":11,", ":10.5,"))[0], Err(RecordError::NotANumber("a_sx")));
    }

    #[test]
    fn an_item_of_an_array_has_its_own_line_and_fault() {
        let text = format!("[\n{},\n\n{{}},\n{{\"map", json!(games()[0]));
        let items: Vec<_> =
            read_records(&text).map(|(line, record)| (line, record.is_ok())).collect();
        assert_eq!(items, [(2, true), (4, false), (5, false)]);
    }

    #[test]
    fn a_file_that_is_empty_or_sql_gets_one_error() {
        for empty in ["", "\n \n", "[ ]"] {
            assert_eq!(read(empty), [Err(RecordError::EmptyFile)]);
        }
        for dump in [
            "-- a dump\nSET NAMES utf8;",
            "insert into record values (1);\ninsert into record values (2);",
        ] {
            assert_eq!(read(dump), [Err(RecordError::SqlDump)]);
        }
    }
}
