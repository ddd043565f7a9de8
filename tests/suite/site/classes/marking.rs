//! Submissions, deadlines and marks.

use kob_protocol::{
    AssignmentView, ClassWork, Enrolment, Maps, SUBMISSIONS_KEPT, Submission, SubmissionReplay,
};

use super::{School, THROWING, csv_rows, read};
use crate::{
    site::{ladder::FEEBLE, tournaments::from_now},
    support::{
        command::after_games,
        server::{Caller, PASSWORD, Reply, STEADY},
    },
};

fn replay(who: &Caller, submission: &Submission, maps: &str, number: i32) -> Reply {
    who.get(&format!(
        "/api/assignments/game?submission={}&maps={maps}&number={number}",
        submission.id
    ))
}

#[test]
fn everyone_is_marked_on_the_same_maps_which_students_see_only_once_released() {
    let school = School::new();
    let teacher = &school.teacher;
    let [first, second] = ["first", "second"].map(|name| school.student(name));
    let secret = format!("// the teacher's secret\n{STEADY}");
    let task = school.set(&[("bot", &teacher.bot(&secret).to_string()), ("games", "2")]);
    let own: Submission = read(task.submit(&first, STEADY));
    task.results(teacher);
    let other: Submission = read(task.submit(&second, STEADY));
    let results = task.results(teacher);
    assert_eq!(results[0].mark, results[1].mark);
    assert_eq!(results[0].mark.played.as_ref().unwrap().games, 4);

    let game = |submission, maps, number| {
        read::<SubmissionReplay>(replay(teacher, submission, maps, number))
    };
    assert_eq!(game(&own, "marking", 3), game(&other, "marking", 3));
    assert_eq!(game(&own, "marking", 3).opponent, None);
    assert_ne!(game(&own, "marking", 0).record.seed, game(&own, "practice", 0).record.seed);
    assert_eq!(teacher.get("/api/games/list").ok()["total"], 0);

    let view = || read::<AssignmentView>(task.get(&first, "get"));
    let work = || first.get(&format!("/api/assignments/submission?id={}", own.id));
    assert!(view().submissions[0].practice.as_ref().unwrap().score.is_some());
    assert_eq!(view().own.unwrap().mark, None);
    assert!(read::<ClassWork>(work()).games.iter().all(|game| game.maps == Maps::Practice));
    for reply in [task.get(&first, "get"), work(), replay(&first, &own, "practice", 3)] {
        assert!(reply.status == 200 && !reply.text.contains("secret"), "{}", reply.text);
    }

    task.post(
        teacher,
        "extend",
        &[("user", &second.id.to_string()), ("deadline", &from_now(7200))],
    )
    .ok();
    school.server.execute_sql("UPDATE submissions SET submitted_at = submitted_at - 600");
    task.move_deadline(teacher, -60);
    assert_eq!(view().own.unwrap().mark.as_ref(), Some(&results[0].mark));
    assert_eq!(read::<AssignmentView>(task.get(&second, "get")).own.unwrap().mark, None);
    replay(&first, &own, "marking", 0).refused(403, "maps_hidden");
    task.post(teacher, "release", &[("released", "true")]).ok();
    replay(&second, &other, "marking", 0).refused(403, "maps_hidden");
    replay(&first, &own, "marking", 0).ok();
}

#[test]
fn the_last_admitted_submission_counts_as_deadlines_move() {
    let school = School::new();
    let teacher = &school.teacher;
    let student = school.student("student");
    let user = student.id.to_string();
    let task = school.set(&[]);
    let row = || {
        task.results(teacher);
        let row = csv_rows(task.get(teacher, "marks")).remove(0);
        ["status", "passed", "forfeits", "minutes_late"].map(|column| row[column].clone()).join(" ")
    };
    assert_eq!(row(), "not submitted false  ");
    task.submit(&student, THROWING).ok();
    school.server.execute_sql("UPDATE submissions SET submitted_at = submitted_at - 600");
    task.move_deadline(teacher, -125);
    assert_eq!(row(), "marked false 4 0");
    task.submit(&student, STEADY).refused(409, "deadline_passed");

    task.post(teacher, "deadline", &[("admits_late", "true")]).ok();
    task.submit(&student, STEADY).ok();
    assert_eq!(row(), "late true 0 3");
    assert_eq!(read::<AssignmentView>(task.get(&student, "get")).own.unwrap().mark, None);
    task.post(teacher, "deadline", &[("admits_late", "false")]).ok();
    assert_eq!(row(), "marked false 4 0");
    task.post(teacher, "extend", &[("user", &user), ("deadline", &from_now(-300))])
        .refused(400, "extension_too_early");
    task.post(teacher, "extend", &[("user", &user), ("deadline", &from_now(60))]).ok();
    assert_eq!(row(), "marked true 0 0");
    task.post(teacher, "extend", &[("user", &user)]).ok();
    task.move_deadline(teacher, -900);
    assert!(row().starts_with("too late false"));

    task.post(teacher, "override", &[("user", &user), ("score", "NaN"), ("note", "Ill")])
        .refused(400, "bad_score");
    task.post(teacher, "override", &[("user", &user), ("score", "62.5")])
        .refused(400, "comment_length");
    task.post(teacher, "override", &[("user", &user), ("score", "62.5"), ("note", "Ill")]).ok();
    task.post(teacher, "mark_again", &[]).ok();
    assert!(row().starts_with("overridden true"));
    let mark = read::<AssignmentView>(task.get(&student, "get")).own.unwrap().mark.unwrap();
    assert_eq!((mark.score, mark.override_note.as_deref()), (Some(62.5), Some("Ill")));
}

#[test]
fn marking_goes_on_through_restarts_and_gives_the_same_marks_again() {
    let mut school = School::new();
    let task = school.set(&[("games", "60"), ("house", "random,flood")]);
    let submission: Submission = read(task.submit(&school.student("student"), FEEBLE));
    for at_least in [1, 30] {
        after_games("games", || {
            let played = &task.get(&school.teacher, "results").ok()[0]["mark"]["played"];
            (["wins", "draws", "losses"]
                .iter()
                .filter_map(|kind| played[kind].as_i64())
                .sum::<i64>()
                >= at_least)
                .then_some(())
        });
        school.server.restart();
        school.teacher = school.teacher.at(&school.server);
    }
    let teacher = &school.teacher;
    let results = task.results(teacher);
    assert_eq!(results[0].mark.played.as_ref().unwrap().results.games(), 120);
    task.post(teacher, "mark_again", &[]).ok();
    assert_eq!(task.results(teacher), results);

    let first_seed =
        || read::<SubmissionReplay>(replay(teacher, &submission, "marking", 0)).record.seed;
    let old_seed = first_seed();
    task.post(teacher, "mark_again", &[("new_maps", "true")]).ok();
    task.post(
        teacher,
        "update",
        &[("name", "First"), ("house", "random"), ("games", "3"), ("pass_mark", "50")],
    )
    .ok();
    assert_eq!(task.results(teacher)[0].mark.played.as_ref().unwrap().results.games(), 3);
    assert_ne!(first_seed(), old_seed);
}

#[test]
fn a_mark_outlives_its_bot_and_its_account() {
    let school = School::new();
    let [deleted, leaver] = ["deleted", "leaver"].map(|name| school.student(name));
    let task = school.set(&[]);
    let submission: Submission = read(task.submit(&deleted, STEADY));
    task.submit(&leaver, STEADY).ok();
    deleted.post("/api/bots/delete", &[("id", &submission.bot.id.to_string())]).ok();
    deleted.post("/api/account/delete", &[("password", PASSWORD)]).ok();
    school.call(&leaver, "leave", &[]).ok();
    school.student("deleted");

    let results = task.results(&school.teacher);
    let rows: Vec<_> =
        results.iter().map(|row| (&*row.real_name, row.enrolment, row.mark.passed)).collect();
    assert_eq!(
        rows,
        [
            ("Real deleted", Enrolment::Enrolled, false),
            ("Real deleted", Enrolment::Deleted, true),
            ("Real leaver", Enrolment::Left, true)
        ]
    );
    let work: ClassWork =
        read(school.teacher.get(&format!("/api/assignments/submission?id={}", submission.id)));
    assert_eq!(work.code, STEADY);
}

#[test]
fn a_repeated_request_adds_nothing_and_old_submissions_make_way() {
    let school = School::new();
    let student = school.student("student");
    let deadline = from_now(3600);
    let [task, again] = [(); 2]
        .map(|()| school.set(&[("deadline", &deadline), ("games", "1"), ("admits_late", "true")]));
    assert_eq!(task.0, again.0);
    let bot = student.bot(FEEBLE).to_string();
    let submit = || read::<Submission>(task.post(&student, "submit", &[("bot", &bot)])).id;
    let on_time = submit();
    assert_eq!(submit(), on_time);

    school.server.execute_sql("UPDATE submissions SET submitted_at = submitted_at - 600");
    task.move_deadline(&school.teacher, -60);
    for version in 1..=25 {
        student.save(&bot, &format!("{FEEBLE} // {version}"), version);
        submit();
    }
    let view: AssignmentView = read(task.get(&student, "get"));
    assert_eq!((view.own.unwrap().attempts, view.submissions.len()), (26, SUBMISSIONS_KEPT + 1));
    assert_eq!(view.submissions.last().unwrap().id, on_time);
}

#[test]
fn a_bad_form_names_its_field() {
    let school = School::new();
    let long = "x".repeat(20_001);
    for (field, value, code) in [
        ("name", " ", "assignment_name_length"),
        ("brief", &long, "brief_length"),
        ("deadline", "tomorrow", "bad_deadline"),
        ("deadline", &from_now(-5), "bad_deadline"),
        ("house", "", "no_opponent"),
        ("house", "queen", "bad_request"),
        ("games", "101", "bad_games"),
        ("pass_mark", "101", "bad_score"),
        ("starter", "\0", "control_characters"),
    ] {
        assert_eq!(school.try_to_set(&[(field, value)]).refused(400, code).as_deref(), Some(field));
    }
    let student = school.student("student");
    school.try_to_set(&[("bot", &student.bot(FEEBLE).to_string())]).refused(403, "not_your_bot");
    school.set(&[]).submit(&student, "fn").refused(400, "bot_does_not_compile");
}

#[test]
fn a_stale_edit_is_refused() {
    let school = School::new();
    let task = school.set(&[]);
    let edit = || {
        task.post(
            &school.teacher,
            "update",
            &[
                ("name", "New"),
                ("house", "flood"),
                ("games", "2"),
                ("pass_mark", "9"),
                ("base_revision", "0"),
            ],
        )
    };
    edit().ok();
    edit().refused(409, "stale_assignment");
}
