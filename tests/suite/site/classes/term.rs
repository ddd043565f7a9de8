//! A class's ranking and tournaments, and the next term's class.

use kob_protocol::{AssignmentView, Class, ClassRanking, ClassRole, ListedAssignment};
use time::{OffsetDateTime, format_description::well_known::Rfc3339};

use super::{School, Task, read, teach};
use crate::site::{
    ladder::FEEBLE,
    tournaments::{Tournament, from_now},
};

#[test]
fn the_ranking_has_each_students_best_bot_and_real_names_only_for_staff() {
    let school = School::new();
    let student = school.student("student");
    for user in [&student, &student, &school.server.user("stranger")] {
        user.post("/api/ladder/enter", &[("bot", &user.bot(FEEBLE).to_string())]).ok();
    }
    let names = |who| {
        read::<ClassRanking>(school.get(who, "ranking", ""))
            .bots
            .into_iter()
            .map(|row| row.real_name)
            .collect::<Vec<_>>()
    };
    assert_eq!(names(&school.teacher), [Some("Real student".to_owned())]);
    assert_eq!(names(&student), [None]);
}

#[test]
fn a_classs_tournament_takes_its_students_with_no_key_and_nobody_else() {
    let school = School::new();
    let [student, stranger] = [school.student("student"), school.server.user("stranger")];
    let tournament = Tournament::new(&school.teacher, &[("class", &school.id)]);
    let listed = school.get(&student, "tournaments", "").ok();
    assert!(listed[0]["id"] == 1 && listed[0]["key"].is_null(), "{listed}");
    tournament.post(&student, "enter", &[("bot", &student.bot(FEEBLE).to_string())]).ok();
    tournament.enter(&stranger, stranger.bot(FEEBLE)).refused(403, "not_in_class");
}

#[test]
fn assignments_are_copied_once_with_their_spacing_and_without_submissions() {
    let school = School::new();
    let teacher = &school.teacher;
    let hidden = teacher.bot(FEEBLE).to_string();
    let first = school.set(&[("brief", "**Win**"), ("starter", FEEBLE), ("bot", &hidden)]);
    school.set(&[("name", "Second"), ("deadline", &from_now(3600 + 86_400))]);
    let student = school.student("student");
    first.submit(&student, FEEBLE).ok();
    teacher.post("/api/bots/delete", &[("id", &hidden)]).ok();
    school.call(teacher, "archive", &[("archived", "true")]).ok();
    first.submit(&student, FEEBLE).refused(409, "class_archived");

    let next =
        read::<Class>(teacher.post("/api/classes/create", &[("name", "Spring")])).id.to_string();
    let form = [("from", &*school.id), ("class", &next), ("deadline", &from_now(30 * 86_400))];
    assert_eq!(
        [(); 2].map(|()| read::<Vec<i64>>(teacher.post("/api/assignments/copy", &form)).len()),
        [2, 0]
    );
    school.call(teacher, "delete", &[]).ok();

    let copies: Vec<ListedAssignment> =
        read(teacher.get(&format!("/api/assignments/list?class={next}")));
    let days_ahead = |copy: &ListedAssignment| {
        let deadline = OffsetDateTime::parse(&copy.assignment.deadline.0, &Rfc3339).unwrap();
        ((deadline - OffsetDateTime::now_utc()).whole_hours() + 12) / 24
    };
    assert_eq!(copies.iter().map(days_ahead).collect::<Vec<_>>(), [30, 31]);
    let copy = Task(copies[0].assignment.id.to_string());
    let view: AssignmentView = read(copy.get(teacher, "get"));
    assert!(
        view.assignment.has_hidden_bot
            && view.starter == FEEBLE
            && view.brief_html.contains("<strong>Win")
    );
    assert_eq!(copy.results(teacher), []);
}

#[test]
fn a_class_is_handed_over_only_to_a_teacher() {
    let school = School::new();
    school.student("student");
    teach(&school.server, "heir");
    school
        .call(&school.teacher, "hand_over", &[("username", "student")])
        .refused(409, "heir_not_a_teacher");
    school.call(&school.teacher, "hand_over", &[("username", "heir")]).ok();
    assert_eq!(
        ["heir", "teacher"].map(|name| school.member(name).role),
        [ClassRole::Teacher, ClassRole::Assistant]
    );
}

#[test]
fn a_final_was_entered_by_seeding_from_an_assignment_and_run_by_the_staff_of_the_day() {
    let school = School::new();
    let task = school.set(&[]);
    let students = ["weak", "strong", "middling"].map(|name| school.student(name));
    for (student, score) in students.iter().zip(["10", "90", "50"]) {
        let bot = student.bot(crate::support::server::STEADY).to_string();
        student.post("/api/assignments/submit", &[("id", &task.0), ("bot", &bot)]).ok();
        let form = [
            ("id", &*task.0),
            ("user", &student.id.to_string()),
            ("score", score),
            ("note", "By eye"),
        ];
        school.teacher.post("/api/assignments/override", &form).ok();
    }
    let assistant = school.server.user("assistant");
    school.call(&school.teacher, "add_assistant", &[("username", "assistant")]).ok();
    let cup = Tournament::new(&assistant, &[("class", &school.id), ("format", "knockout")]);
    cup.post(&school.teacher, "seed", &[("by", "assignment"), ("source", &task.0), ("top", "2")])
        .ok();
    let real_names = |viewer| {
        cup.view(viewer).standings.into_iter().map(|placing| placing.real_name).collect::<Vec<_>>()
    };
    assert_eq!(
        real_names(&assistant),
        [Some("Real strong".to_owned()), Some("Real middling".to_owned())]
    );
    assert_eq!(real_names(&students[0]), [None, None]);
    assert_eq!(students[0].get("/api/tournaments/list").ok()["total"], 1);

    school.call(&school.teacher, "remove", &[("user", &assistant.id.to_string())]).ok();
    cup.post(&assistant, "start", &[]).refused(403, "not_your_tournament");
    assert!(cup.play(&school.teacher).games_played >= 2);
}
