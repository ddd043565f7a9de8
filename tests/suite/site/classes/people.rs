//! Rosters, and what becomes of a class's accounts.

use std::io::{Cursor, read_to_string};

use kob_protocol::{ClassRole, Grid, Slips};

use super::{School, read, teach};
use crate::support::server::PASSWORD;

#[test]
fn a_roster_makes_accounts_once_and_only_invites_one_that_exists() {
    let school = School::new();
    let known = school.server.user("Known");
    known.post("/api/lessons/attempt", &[("lesson", "room"), ("passed", "false")]).ok();
    let slips = school.import("username,name\n007,小明\nknown,Already Here");
    assert_eq!(
        (&*slips[0].username, &*slips[0].real_name, &slips[1].password),
        ("007", "小明", &None)
    );
    let me = school.sign_in(&slips[0]).get("/api/account/me").ok();
    assert_eq!(
        (me["must_choose_password"].as_bool(), me["nickname"].as_str()),
        (Some(true), Some("007"))
    );

    let again = school.import("username,name\n007,Other\nknown,Other\n008,New");
    assert_eq!(
        again.iter().map(|slip| slip.password.is_some()).collect::<Vec<_>>(),
        [false, false, true]
    );
    assert_eq!(school.member("007").real_name, "小明");

    assert_eq!(school.member("Known").role, ClassRole::Invited);
    let in_grid = || {
        read::<Grid>(school.get(&school.teacher, "grid", ""))
            .rows
            .into_iter()
            .find(|row| row.username == "Known")
    };
    assert_eq!(in_grid(), None);
    let mut export =
        zip::ZipArchive::new(Cursor::new(known.get("/api/account/export").bytes)).unwrap();
    assert!(
        !read_to_string(export.by_name("classes.json").unwrap()).unwrap().contains("Already Here")
    );
    school
        .get(&school.teacher, "work", &format!("user={}&topic=room", known.id))
        .refused(404, "not_found");
    school.call(&known, "join", &[]).ok();
    assert_eq!(
        in_grid().unwrap().cells[1].as_ref().map(|room| (room.passed, room.attempts)),
        Some((false, 1))
    );
    school
        .call(&school.teacher, "reset_passwords", &[("user", &known.id.to_string())])
        .refused(403, "not_made_by_class");
    school.server.login("known", PASSWORD).ok();
}

#[test]
fn bad_rows_are_named_and_nothing_is_imported() {
    let school = School::new();
    let roster = "Class 3\nusername,name\ngood,A\n\nGOOD,B\n2.02E+11,C\n,D";
    let reply = school.call(&school.teacher, "import", &[("roster", roster)]);
    reply.refused(400, "roster_rows");
    for named in [
        "row 5: the same username as row 3",
        "row 6: a spreadsheet has rounded",
        "row 7: a username",
    ] {
        assert!(reply.text.contains(named), "{}", reply.text);
    }
    school
        .call(&school.teacher, "import", &[("roster", "A,a\nB,b")])
        .refused(400, "roster_columns");
    assert_eq!(school.members().len(), 1);
    school
        .call(
            &school.teacher,
            "import",
            &[("roster", "A,a\nB,b"), ("username_column", "1"), ("name_column", "0")],
        )
        .ok();
    assert_eq!(school.member("b").real_name, "B");
}

#[test]
fn an_assistant_removes_no_staff_and_only_staff_get_the_key() {
    let school = School::new();
    let [assistant, student] = [school.server.user("assistant"), school.student("student")];
    school
        .call(&school.teacher, "add_assistant", &[("username", "student")])
        .refused(409, "already_a_student");
    school.call(&school.teacher, "add_assistant", &[("username", "ASSISTANT")]).ok();
    school
        .call(&school.teacher, "add_assistant", &[("username", "nobody")])
        .refused(404, "no_such_user");
    for staff in [&school.teacher, &assistant] {
        school
            .call(&assistant, "remove", &[("user", &staff.id.to_string())])
            .refused(403, "not_your_class");
    }
    assert!(!student.get("/api/classes/list").text.contains(&school.key));
    school.call(&assistant, "renew_link", &[]).ok();
    school
        .call(&school.server.user("late"), "join", &[("key", &school.key)])
        .refused(403, "not_in_class");
}

#[test]
fn a_class_cannot_take_over_an_account_that_has_gained_power() {
    let school = School::new();
    let slips = school.import("first\nsecond");
    let (other, class) = teach(&school.server, "other");
    other
        .post("/api/classes/add_assistant", &[("id", &class.id.to_string()), ("username", "first")])
        .ok();
    let first = school.member("first").id.to_string();
    school
        .call(&school.teacher, "reset_passwords", &[("user", &first)])
        .refused(403, "not_made_by_class");

    let renewed: Slips =
        serde_json::from_value(school.call(&school.teacher, "reset_passwords", &[]).ok()).unwrap();
    assert_eq!(renewed.students.len(), 1);
    school.sign_in(&renewed.students[0]);
    assert_eq!(school.server.login("second", slips[1].password.as_ref().unwrap()).status, 401);
}

#[test]
fn a_class_outlives_its_teacher_and_is_deleted_with_only_its_own_accounts() {
    let school = School::new();
    let slips = school.import("only here\nalso elsewhere");
    let joined = school.server.user("joined");
    school.call(&joined, "join", &[("key", &school.key), ("real_name", "J")]).ok();
    let (_, other) = teach(&school.server, "other");
    let [only_here, elsewhere] = [&slips[0], &slips[1]].map(|slip| school.sign_in(slip));
    elsewhere
        .post("/api/classes/join", &[("id", &other.id.to_string()), ("key", &other.key.unwrap())])
        .ok();
    let password = slips[0].password.as_deref().unwrap();
    only_here.post("/api/account/delete", &[("password", password)]).refused(403, "class_account");

    school.teacher.post("/api/account/delete", &[("password", PASSWORD)]).ok();
    let admin = school.server.admin("admin");
    assert_eq!(admin.get("/api/classes/list").ok().as_array().unwrap().len(), 1);
    school.call(&admin, "delete", &[]).refused(409, "class_not_archived");
    school.call(&admin, "archive", &[("archived", "true")]).ok();
    school.call(&admin, "import", &[("roster", "late")]).refused(409, "class_archived");
    school.call(&admin, "delete", &[]).ok();
    assert_eq!(
        [only_here, elsewhere, joined].map(|user| user.get("/api/account/me").status),
        [401, 200, 200]
    );
}

#[test]
fn the_slips_password_cannot_be_chosen_again() {
    let school = School::new();
    let slip = school.import("007").remove(0);
    let password = slip.password.as_deref().unwrap();
    school
        .sign_in(&slip)
        .post("/api/account/password", &[("password", password), ("new_password", password)])
        .refused(400, "same_password");
}

#[test]
fn the_longest_roster_is_read_in_chinese_and_an_unknown_header_can_be_skipped() {
    let school = School::new();
    let rows: String = (0..1999).map(|number| format!("\n{number},{}", "名".repeat(60))).collect();
    let roster = format!("Matric,Pupil{rows}");
    let preview = school
        .call(
            &school.teacher,
            "preview",
            &[("roster", &roster), ("username_column", "0"), ("skip_first", "true")],
        )
        .ok();
    assert_eq!(preview["rows"].as_array().unwrap().len(), 1999);
}

#[test]
fn a_wrong_row_can_be_corrected_or_imported_again() {
    let school = School::new();
    let roster = "Surname,Forename,Username,Note\nLee,Ann,007\n张,三,008\n,,,Two in all";
    let names = || {
        school
            .import(roster)
            .into_iter()
            .map(|slip| (slip.real_name, slip.password.is_some()))
            .collect::<Vec<_>>()
    };
    assert_eq!(names()[0], ("Ann Lee".to_owned(), true));
    let [first, second] = ["007", "008"].map(|name| school.member(name).id.to_string());
    school.call(&school.teacher, "set_name", &[("user", &second), ("real_name", "张三")]).ok();
    school.call(&school.teacher, "remove", &[("user", &first)]).ok();
    assert_eq!(names().iter().map(|row| row.1).collect::<Vec<_>>(), [true, false]);
    assert_eq!(school.member("008").real_name, "张三");
}

#[test]
fn a_deleted_class_passes_its_accounts_on_to_its_teachers_next() {
    let mut school = School::new();
    school.import("stays\ngoes");
    let next =
        school.teacher.post("/api/classes/create", &[("name", "Spring")]).ok()["id"].to_string();
    school.teacher.post("/api/classes/import", &[("id", &next), ("roster", "stays")]).ok();
    school.call(&school.teacher, "archive", &[("archived", "true")]).ok();
    school.call(&school.teacher, "delete", &[]).ok();
    school.id = next;
    let slips: Slips = read(school.call(&school.teacher, "reset_passwords", &[]));
    assert_eq!(slips.students.iter().map(|slip| &*slip.username).collect::<Vec<_>>(), ["stays"]);
    assert!(school.import("goes")[0].password.is_some());
}
