//! Tables to download, as CSV or .xlsx. In both, what users wrote stays text.

use rust_xlsxwriter::{Format, Workbook, XlsxError};
use serde::{Deserialize, Serialize};

use super::{ServerResult, internal};

/// Without it, Excel reads a file in the computer's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SheetFormat {
    #[default]
    Csv,
    Xlsx,
}

pub struct Sheet {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Cell {
    Empty(Option<()>),
    Text(String),
    Whole(i32),
    Number(f64),
    YesOrNo(bool),
}

macro_rules! cells {
    ($($variant:ident: $value:ty),*) => {
        $(impl From<$value> for Cell {
            fn from(value: $value) -> Self {
                Self::$variant(value.into())
            }
        })*
    };
}

cells!(Text: String, Text: &str, Whole: i32, Number: f64, YesOrNo: bool);

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty(None), Into::into)
    }
}

impl Sheet {
    pub fn file(self, format: SheetFormat) -> ServerResult<Vec<u8>> {
        match format {
            SheetFormat::Csv => self.csv().map_err(internal),
            SheetFormat::Xlsx => self.xlsx().map_err(internal),
        }
    }

    fn csv(self) -> anyhow::Result<Vec<u8>> {
        let mut file = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .quote_style(csv::QuoteStyle::NonNumeric)
            .has_headers(false)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        let headings = self.headings.into_iter().map(Cell::Text).collect();
        for row in [headings].into_iter().chain(self.rows) {
            file.serialize(row.into_iter().map(escape_formula).collect::<Vec<_>>())?;
        }
        Ok(file.into_inner()?)
    }

    fn xlsx(self) -> Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet();
        // So that a student number keeps its zeros even when its cell is edited.
        let as_text = Format::new().set_num_format("@");
        sheet.write_row_with_format(0, 0, self.headings, &Format::new().set_bold())?;
        for (cells, row) in self.rows.into_iter().zip(1..) {
            for (cell, column) in cells.into_iter().zip(0..) {
                match cell {
                    Cell::Empty(_) => continue,
                    Cell::Text(text) => {
                        sheet.write_string_with_format(row, column, text, &as_text)?
                    }
                    Cell::Whole(number) => sheet.write_number(row, column, number)?,
                    Cell::Number(number) => sheet.write_number(row, column, number)?,
                    Cell::YesOrNo(answer) => sheet.write_boolean(row, column, answer)?,
                };
            }
        }
        sheet.set_freeze_panes(1, 0)?.autofit();
        workbook.save_to_buffer()
    }
}

/// In a CSV file, a spreadsheet takes a cell that starts with one of these for a formula, even in quotes.
fn escape_formula(cell: Cell) -> Cell {
    match cell {
        Cell::Text(text)
            if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) =>
        {
            Cell::Text(format!("'{text}"))
        }
        other => other,
    }
}
