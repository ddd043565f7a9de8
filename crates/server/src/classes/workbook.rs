//! Turns an .xlsx file into the text that pasting its cells would give.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, DataType, Reader, SheetVisible, Xlsx};
use kob_protocol::{ClassId, ErrorCode};

use super::{Classes, table::MOST_COLUMNS};
use crate::{
    access::Actor,
    common::{ServerError, ServerResult, internal, require},
};

/// A small file can unpack to any size. 2,000 rows of 30 columns come to about half of this.
const UNPACKED_BYTES: u64 = 8 << 20;
/// What a form can carry back, with every byte percent-encoded.
const TEXT_BYTES: usize = 512 * 1024;
/// With blank ones and titles counted.
const MOST_ROWS: usize = 10_000;

impl Classes {
    pub async fn read_workbook(
        &self,
        actor: &Actor,
        id: ClassId,
        file: Vec<u8>,
    ) -> ServerResult<String> {
        self.changeable_by_staff(actor, id).await?;
        self.turn_at_heavy_work().await?.run(move || first_sheet_as_text(&file)).await
    }
}

fn unreadable(cause: impl std::fmt::Display) -> ServerError {
    ServerError::from(ErrorCode::RosterNotXlsx).because(cause)
}

/// The first that is on show and has anything in it.
fn first_sheet_as_text(file: &[u8]) -> ServerResult<String> {
    require(unpacked_bytes(file).map_err(unreadable)? <= UNPACKED_BYTES, ErrorCode::RosterTooLong)?;
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(unreadable)?;
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible != SheetVisible::Visible {
            continue;
        }
        let rows = read_rows(&mut workbook, &sheet.name)?;
        if !rows.is_empty() {
            return with_tabs(rows).map_err(internal);
        }
    }
    Err(ErrorCode::RosterEmpty.into())
}

/// It stops counting just past the limit. The sizes that a ZIP states need not be true.
fn unpacked_bytes(file: &[u8]) -> anyhow::Result<u64> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file))?;
    let mut total = 0;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index)?.take(UNPACKED_BYTES + 1 - total);
        total += io::copy(&mut part, &mut io::sink())?;
    }
    Ok(total)
}

/// A cell at a time, since two cells in far corners would make a whole range huge.
fn read_rows(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> ServerResult<Vec<Vec<String>>> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut bytes = 0;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
        let (row, column) = cell.get_position();
        let (row, column) = (row as usize, column as usize);
        if column >= MOST_COLUMNS {
            continue;
        }
        // Counted before it is tidied, since any number of cells can share one long string.
        bytes += cell.get_value().get_string().map_or(0, str::len);
        require(bytes <= TEXT_BYTES, ErrorCode::RosterTooLong)?;
        let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
        let text = shown_text(cell.get_value(), format.map_or("", |format| &format.format_code));
        if text.is_empty() {
            continue;
        }
        require(row < MOST_ROWS, ErrorCode::RosterTooLong)?;
        rows.resize(rows.len().max(row + 1), Vec::new());
        let width = rows[row].len().max(column + 1);
        rows[row].resize(width, String::new());
        rows[row][column] = text;
    }
    Ok(rows)
}

/// A student number may be stored as 7, with a format such as `00000` that shows its zeros.
fn shown_text(value: &DataRef, format: &str) -> String {
    /// A spreadsheet keeps 15 digits, so a longer number has lost its last ones.
    const ROUNDED_FROM: f64 = 1e15;
    let is_zeros = format.len() <= 32 && format.bytes().all(|symbol| symbol == b'0');
    let width = if is_zeros { format.len() } else { 0 };
    match value {
        DataRef::String(text) => on_one_line(text),
        DataRef::SharedString(text) => on_one_line(text),
        DataRef::Int(number) => format!("{number:0width$}"),
        DataRef::Float(number) if *number >= ROUNDED_FROM => {
            format!("{number:E}").replace('E', "E+")
        }
        DataRef::Float(number) => format!("{number:0width$}"),
        _ => String::new(),
    }
}

/// So that a row's number is that of its line.
fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn with_tabs(rows: Vec<Vec<String>>) -> anyhow::Result<String> {
    let mut text =
        csv::WriterBuilder::new().delimiter(b'\t').flexible(true).from_writer(Vec::new());
    let is_one_column = rows.iter().all(|row| row.len() <= 1);
    for mut row in rows {
        // The writer would make an empty row a pair of quotes.
        row.resize(row.len().max(if is_one_column { 1 } else { 2 }), String::new());
        text.write_record(row)?;
    }
    Ok(String::from_utf8(text.into_inner()?)?)
}
