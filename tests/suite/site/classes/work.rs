//! The grid, students' work, comments and likeness.

use std::io::{Cursor, read_to_string};

use kob_protocol::{
    ClassWork, Comment, ComparedCode, Grid, House, KnownCode, LESSONS, SimilarityReport,
};

use super::{School, THROWING, read};
use crate::support::server::STEADY;

#[test]
fn the_grid_shows_who_is_stuck_and_on_what() {
    let school = School::new();
    let [_, passing, stuck] = ["idle", "passing", "stuck"].map(|name| school.student(name));
    let failure = r#"{"problem": "division_by_zero", "at": {"line": 2, "column": 1}, "stack": []}"#;
    for (games, failure) in [("9", "not JSON"), ("3", failure)] {
        let form = [
            ("lesson", "room"),
            ("code", THROWING),
            ("passed", "false"),
            ("games_counted", games),
            ("failure", failure),
        ];
        stuck.post("/api/lessons/attempt", &form).ok();
    }
    school.server.execute_sql("UPDATE lesson_progress SET started_at = started_at - 3600");
    let task = school.set(&[]);
    task.submit(&passing, STEADY).ok();
    task.results(&school.teacher);

    let Grid { rows, .. } = read(school.get(&school.teacher, "grid", ""));
    assert_eq!(
        rows.iter().map(|row| row.stuck_minutes).collect::<Vec<_>>(),
        [None, None, Some(60)]
    );
    assert!(rows[0].cells.iter().all(Option::is_none));
    assert!(rows[1].cells[LESSONS.len()].as_ref().unwrap().passed);
    let room = rows[2].cells[1].as_ref().unwrap();
    assert_eq!((room.passed, room.attempts, room.best_score), (false, 2, Some(45.0)));
    assert_eq!(room.last_error, serde_json::from_str(failure).unwrap());
}

#[test]
fn staff_read_and_comment_on_class_work_alone_and_the_export_has_it_all() {
    let school = School::new();
    let teacher = &school.teacher;
    let student = school.student("student");
    let user = student.id.to_string();
    teacher
        .get(&format!("/api/bots/get?id={}", student.bot("// private")))
        .refused(403, "not_your_bot");
    let task = school.set(&[]);
    let submission = task.submit(&student, THROWING).ok()["id"].to_string();
    let comment = |line| {
        school.call(
            teacher,
            "comment",
            &[("user", &user), ("topic", &task.0), ("line", line), ("text", "Return a move")],
        )
    };
    comment("2").ok();
    comment("2").ok();
    assert_eq!(comment("9").refused(400, "bad_request").as_deref(), Some("line"));
    assert_eq!(read::<Vec<Comment>>(school.get(&student, "comments", "")).len(), 1);

    task.submit(&student, &format!("// A new first line\n{THROWING}")).ok();
    let work: ClassWork =
        read(school.get(teacher, "work", &format!("user={user}&topic={}", task.0)));
    assert_eq!(work.comments[0].line_in(&work.code), Some(3));

    task.results(teacher);
    let mut export =
        zip::ZipArchive::new(Cursor::new(student.get("/api/account/export").bytes)).unwrap();
    let mut file = |name: &str| read_to_string(export.by_name(name).unwrap()).unwrap();
    assert_eq!(file(&format!("submissions/{submission}.rhai")), THROWING);
    let own: serde_json::Value = serde_json::from_str(&file("classes.json")).unwrap();
    assert_eq!(own["classes"][0]["real_name"], "Real student");
    assert_eq!(own["classes"][0]["comments"][0]["text"], "Return a move");
    assert!(
        own["assignments"][0]["result"]["attempts"] == 2
            && own["assignments"][0]["result"]["mark"].is_null()
    );

    task.post(teacher, "delete", &[]).ok();
    assert_eq!(read::<Vec<Comment>>(school.get(&student, "comments", "")), []);
}

#[test]
fn the_similarity_report_finds_a_copy_and_names_a_house_bot() {
    let school = School::new();
    let task = school.set(&[("games", "1")]);
    let original = include_str!("../../../../benches/idioms/grid.rhai");
    let copy = format!("// All my own work\n{original}");
    for (name, code) in [("a", original), ("b", STEADY), ("c", &copy)] {
        task.submit(&school.student(name), code).ok();
    }
    let report: SimilarityReport = read(task.get(&school.teacher, "similarity"));
    let [pair] = &report.pairs[..] else { panic!("{report:?}") };
    assert_eq!(
        (pair.authors.each_ref().map(|author| &*author.username), pair.percent),
        (["a", "c"], 100)
    );
    assert_eq!(
        report.known.iter().map(|(author, code)| (&*author.username, *code)).collect::<Vec<_>>(),
        [("b", KnownCode::House(House::Flood))]
    );

    let compare = |task: &str| {
        let [first, second] = pair.authors.each_ref().map(|author| author.submission);
        school
            .teacher
            .get(&format!("/api/assignments/compare?id={task}&first={first}&second={second}"))
    };
    let sides: Vec<ComparedCode> = read(compare(&task.0));
    assert_eq!(sides[0].shared_lines[0] + 1, sides[1].shared_lines[0]);
    compare(&school.set(&[("name", "Other")]).0).refused(404, "not_found");
}
