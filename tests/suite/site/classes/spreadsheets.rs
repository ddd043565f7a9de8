//! Rosters from .xlsx files, and gradebooks.

use std::io::{Cursor, Write};

use calamine::{Data, Reader, Xlsx};
use kob_protocol::{RosterPreview, RowFate};
use rust_xlsxwriter::{Format, Workbook};

use super::{School, csv_rows, read};
use crate::support::server::{Reply, STEADY};

fn upload(school: &School, file: &[u8]) -> Reply {
    school.teacher.upload(&format!("/api/classes/read_xlsx?id={}", school.id), file)
}

#[test]
fn a_workbook_is_read_as_its_cells_are_shown() {
    let school = School::new();
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("Empty").unwrap();
    let sheet = workbook.add_worksheet();
    sheet.merge_range(0, 0, 0, 3, "三班, 秋季", &Format::new()).unwrap();
    sheet.write_row(2, 1, ["姓名", "备注", "学号"]).unwrap();
    sheet.write_row(3, 1, ["小明\n\"Ming\"", "a;b", "007"]).unwrap();
    sheet.write_with_format(5, 3, 42, &Format::new().set_num_format("00000")).unwrap();
    sheet.write(6, 3, 202_600_000_123_i64).unwrap();
    sheet.write(7, 3, 1.234_567_890_123_45e17).unwrap();
    sheet.write(7, 16_000, "far away").unwrap();

    let roster: String = read(upload(&school, &workbook.save_to_buffer().unwrap()));
    let rows =
        read::<RosterPreview>(school.call(&school.teacher, "preview", &[("roster", &roster)])).rows;
    let seen: Vec<_> = rows.iter().map(|row| (row.number, &*row.username)).collect();
    assert_eq!(seen[..3], [(4, "007"), (6, "00042"), (7, "202600000123")]);
    assert_eq!((&*rows[0].real_name, rows[3].fate), ("小明 \"Ming\"", RowFate::RoundedNumber));
}

#[test]
fn a_file_that_is_no_workbook_or_unpacks_to_too_much_is_refused() {
    let school = School::new();
    upload(&school, b"username\n007").refused(400, "roster_not_xlsx");
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["xl/sharedStrings.xml", "xl/styles.xml"] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&vec![b' '; 9 << 20]).unwrap();
    }
    upload(&school, zip.finish().unwrap().get_ref()).refused(400, "roster_too_long");
}

#[test]
fn the_gradebook_has_a_row_for_everyone_and_names_stay_text() {
    let school = School::new();
    school.server.user("known");
    let slips = school.import("username,name\n007,=1+1\n008,小红\nknown,Invited");
    let deadline = (time::OffsetDateTime::now_utc() + time::Duration::days(2)).date();
    let task =
        school.set(&[("name", "=Task"), ("deadline", &format!("{deadline}T17:00:00+08:00"))]);
    task.submit(&school.sign_in(&slips[0]), STEADY).ok();
    let score = task.results(&school.teacher)[0].mark.score.unwrap();

    let rows = csv_rows(task.get(&school.teacher, "marks"));
    let column = |name: &str| rows.iter().map(|row| &*row[name]).collect::<Vec<_>>();
    assert_eq!(column("username"), ["007", "008", "known"]);
    assert_eq!(column("real_name"), ["'=1+1", "小红", "Invited"]);
    assert_eq!(column("passed"), ["true", "false", "false"]);
    assert_eq!((column("score")[0].parse(), column("score")[1]), (Ok(score), ""));
    assert!(column("submitted_at")[0].ends_with("+08:00"));
    assert_eq!(csv_rows(school.get(&school.teacher, "gradebook", ""))[0]["'=Task: passed"], "true");

    let file = school.get(&school.teacher, "gradebook", "format=xlsx").bytes;
    let sheet = Xlsx::new(Cursor::new(file)).unwrap().worksheet_range_at(0).unwrap().unwrap();
    let text = |text: &str| Data::String(text.to_owned());
    assert_eq!(sheet.height(), 4);
    assert_eq!(
        sheet[1][..5],
        [text("007"), text("=1+1"), text("enrolled"), Data::Float(score), Data::Bool(true)]
    );
}
