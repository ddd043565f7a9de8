//! Reads a roster as people save or paste it: any usual separator, a title above the header, blank
//! rows and extra columns. Every cell stays text, so a student number keeps its leading zeros.

use kob_protocol::{ErrorCode, ROSTER_ROWS, RosterColumns};

use crate::common::{ServerResult, require, usernames};

const SEPARATORS: [u8; 3] = [b'\t', b';', b','];
/// How many rows of titles may come before the header.
const TITLE_ROWS: usize = 20;
pub const MOST_COLUMNS: usize = 100;

/// Without spaces or punctuation, and the likeliest first.
const USERNAME_HEADINGS: &[&str] = &[
    "username",
    "用户名",
    "用戶名",
    "login",
    "account",
    "账号",
    "帐号",
    "userid",
    "studentid",
    "studentnumber",
    "studentno",
    "学号",
    "學號",
    "学籍号",
    "考号",
    "id",
];
const NAME_HEADINGS: &[&str] = &[
    "name",
    "realname",
    "fullname",
    "studentname",
    "姓名",
    "真实姓名",
    "学生姓名",
    "名字",
    "student",
    "学生",
];

/// In the order in which the parts are said.
const NAME_HEADINGS_IN_TWO: [(&[&str], &[&str]); 2] = [
    (&["firstname", "givenname", "forename"], &["lastname", "surname", "familyname"]),
    (&["姓"], &["名"]),
];

pub struct Table {
    /// One for each column, and empty where there is none.
    pub headings: Vec<String>,
    pub guess: RosterColumns,
    pub rows: Vec<Row>,
}

pub struct Row {
    /// From 1, with blank rows counted.
    pub number: u64,
    cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.cells.get(column)).map_or("", String::as_str)
    }
}

pub fn read(text: &str) -> ServerResult<Table> {
    // A browser puts the first in place of bytes that it cannot decode, and UTF-16 is full of the second.
    require(!text.contains(['\u{fffd}', '\0']), ErrorCode::RosterNotUtf8)?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    // A Chinese keyboard types another comma.
    let by_wide_commas = split(&text.replace('，', ","), b',');
    let readings = SEPARATORS
        .map(|separator| split(&text, separator))
        .into_iter()
        .chain([by_wide_commas])
        .map(with_header);
    // A name may hold a comma, so of two readings that are as good, the one by commas loses.
    let table = readings.rev().max_by_key(quality).ok_or(ErrorCode::RosterEmpty)?;
    require(!table.rows.is_empty(), ErrorCode::RosterEmpty)?;
    require(table.rows.len() <= ROSTER_ROWS, ErrorCode::RosterTooLong)?;
    Ok(table)
}

/// How many headings are known, and how many rows have several cells.
fn quality(table: &Table) -> (usize, usize) {
    let known = table.guess.username.iter().chain(&table.guess.name).count();
    let has_header = table.headings.iter().any(|heading| !heading.is_empty());
    (
        if has_header { known } else { 0 },
        table.rows.iter().filter(|row| row.cells.len() > 1).count(),
    )
}

fn split(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let rows = reader.records().flatten().map(|record| {
        // The reader skips empty lines, and gives the position of the first that it skipped.
        let start = record
            .position()
            .map_or((1, 0), |position| (position.line(), position.byte() as usize));
        let skipped = text.as_bytes()[start.1..].iter().take_while(|&&byte| byte == b'\n').count();
        let cells = record.iter().take(MOST_COLUMNS).map(|cell| cell.trim().to_owned());
        Row { number: start.0 + skipped as u64, cells: cells.collect() }
    });
    let filled = rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()));
    // One more than fits shows that there are too many.
    filled.take(TITLE_ROWS + ROSTER_ROWS + 2).collect()
}

fn with_header(mut rows: Vec<Row>) -> Table {
    let known = |columns: &RosterColumns| columns.username.iter().chain(&columns.name).count();
    // A column of roles says "student" in every row.
    let is_data = |index: usize, columns: RosterColumns| {
        let column = columns.username.or(columns.name);
        let is_like = |other: &&Row| other.cell(column) == rows[index].cell(column);
        let is_in_its_neighbours =
            rows[index.saturating_sub(1)..].iter().take(3).filter(is_like).count() > 1;
        known(&columns) == 1 && is_in_its_neighbours
    };
    let candidates = rows.iter().take(TITLE_ROWS + 1).map(columns_of).enumerate();
    let header = candidates
        .filter(|&(index, columns)| known(&columns) > 0 && !is_data(index, columns))
        .rev()
        .max_by_key(|(_, columns)| known(columns));
    let (mut headings, mut guess) = (Vec::new(), RosterColumns::default());
    if let Some((index, columns)) = header {
        headings = rows.drain(..=index).next_back().map(|row| row.cells).unwrap_or_default();
        // A list that was printed has its header on every page.
        rows.retain(|row| row.cells != headings);
        guess = columns;
    }
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0).max(headings.len());
    headings.resize(width, String::new());
    if header.is_none() && width == 1 {
        guess.username = Some(0);
    }
    Table { headings, guess, rows }
}

fn columns_of(row: &Row) -> RosterColumns {
    let plain = |cell: &String| usernames::key(cell).replace(|c: char| !c.is_alphanumeric(), "");
    let headings: Vec<_> = row.cells.iter().map(plain).collect();
    let find = |known: &[&str]| {
        known.iter().find_map(|known| headings.iter().position(|heading| heading == known))
    };
    let whole_name = find(NAME_HEADINGS).map(|name| (Some(name), None));
    let in_two = NAME_HEADINGS_IN_TWO
        .iter()
        .map(|(first, second)| (find(first), find(second)))
        .find(|parts| *parts != (None, None));
    let (name, second_name) = whole_name.or(in_two).unwrap_or_default();
    RosterColumns {
        username: find(USERNAME_HEADINGS),
        name: name.or(second_name),
        second_name: name.and(second_name),
        skip_first: false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn students(text: &str) -> Vec<(u64, String, String)> {
        let Table { guess, rows, .. } = read(text).unwrap();
        rows.iter()
            .map(|row| (row.number, row.cell(guess.username).into(), row.cell(guess.name).into()))
            .collect()
    }

    #[test]
    fn a_roster_reads_the_same_however_it_was_saved() {
        for (text, first_row) in [
            ("username,name\n007,\"Doe, 小明\"", 2),
            ("\u{feff}Username;Name\r\n007;Doe, 小明\r\n;\r\n", 2),
            ("Class 3, autumn\n\n序号\t姓 名\t学号\t备注\n\n1\t Doe, 小明 \t007\t\n", 5),
            ("学籍号，姓名\n学籍号，姓名\n007，\"Doe, 小明\"", 3),
            ("sep=;\rID;Student ID;Full name:\r1;007;Doe, 小明", 3),
            ("Name,,\nSTUDENT_NAME,Notes,User name\n\"Doe, 小明\",a;b,007", 3),
        ] {
            assert_eq!(students(text), [(first_row, "007".into(), "Doe, 小明".into())], "{text}");
        }
    }

    #[test]
    fn columns_with_no_known_heading_are_not_guessed_unless_there_is_one() {
        assert_eq!(read("a,b\nc,d").unwrap().guess, RosterColumns::default());
        assert_eq!(students("a\nb").len(), 2);
        assert_eq!(read("001,Student\n002,Student").unwrap().rows.len(), 2);
    }

    #[test]
    fn a_roster_that_cannot_be_used_is_refused_with_its_cause() {
        let cause = |text: &str| read(text).err().map(|error| error.code());
        assert_eq!(cause("username,name\n,\n"), Some(ErrorCode::RosterEmpty));
        assert_eq!(cause("username\n\u{fffd}\u{fffd}"), Some(ErrorCode::RosterNotUtf8));
        assert_eq!(cause(&format!("username{}", "\na".repeat(ROSTER_ROWS))), None);
        assert_eq!(
            cause(&format!("username{}", "\na".repeat(ROSTER_ROWS + 1))),
            Some(ErrorCode::RosterTooLong)
        );
    }
}
