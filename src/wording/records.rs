use kob_rules::{Cell, RecordError};

use crate::i18n::*;

/// The error's own text is English. This gives it in the reader's language.
pub fn record_error(locale: Locale, error: &RecordError) -> String {
    use RecordError::*;
    match error {
        NotJson(detail) => td_string!(locale, error.record.not_json, detail),
        EmptyFile => td_string!(locale, error.record.empty_file).to_owned(),
        SqlDump => td_string!(locale, error.record.sql_dump).to_owned(),
        NotAnObject => td_string!(locale, error.record.not_an_object).to_owned(),
        Missing(field) => td_string!(locale, error.record.missing, field),
        NotText(field) => td_string!(locale, error.record.not_text, field),
        NotANumber(field) => td_string!(locale, error.record.not_a_number, field),
        MapLength(length) => {
            td_string!(locale, error.record.map_length, length, wanted = Cell::COUNT)
        }
        MapDigit(_) => td_string!(locale, error.record.map_digit).to_owned(),
        OpenBorder(_) => td_string!(locale, error.record.open_border).to_owned(),
        StartNotFree { .. } | SharedStart => td_string!(locale, error.record.starts).to_owned(),
        StepDigit(..) => td_string!(locale, error.record.step_digit).to_owned(),
        UnevenSteps(_) => td_string!(locale, error.record.uneven_steps).to_owned(),
        Loser => td_string!(locale, error.record.loser).to_owned(),
        // Only position lines have these, and no page shows their errors.
        PositionShape | AlreadyOver(_) => error.to_string(),
    }
}
