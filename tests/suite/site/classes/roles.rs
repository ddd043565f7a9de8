//! Who may call each endpoint of classes and assignments.

use super::{School, teach};
use crate::{
    site::{
        access::{call, filled},
        ladder::FEEBLE,
        tournaments::from_now,
    },
    support::server::PASSWORD,
};

const TEACHER: &[&str] = &["teacher"];
const STAFF: &[&str] = &["assistant", "teacher"];
const STUDENT_AND_STAFF: &[&str] = &["student", "assistant", "teacher"];
const CLASS: &[&str] = &["student", "classmate", "assistant", "teacher"];
const CLASS_AND_INVITED: &[&str] = &["invited", "student", "classmate", "assistant", "teacher"];
const USERS: &[&str] =
    &["other teacher", "admin", "invited", "student", "classmate", "assistant", "teacher"];

/// In an order in which each call leaves what the later ones need. `$name` is a fixture.
pub const TABLE: &[(&str, &str, &[&str])] = &[
    ("POST classes/create", "name=Spring", &["other teacher", "admin", "teacher"]),
    ("GET classes/list", "", USERS),
    ("GET classes/get", "id=$class", CLASS_AND_INVITED),
    ("GET classes/members", "id=$class", STAFF),
    ("GET classes/grid", "id=$class", STAFF),
    ("GET classes/gradebook", "id=$class&format=xlsx", STAFF),
    ("GET classes/ranking", "id=$class", CLASS),
    ("GET classes/tournaments", "id=$class", CLASS),
    ("GET classes/comments", "id=$class", CLASS),
    ("GET classes/work", "id=$class&user=$student&topic=room", STUDENT_AND_STAFF),
    ("GET classes/work", "id=$class&user=$student&topic=$assignment", STUDENT_AND_STAFF),
    ("POST classes/comment", "id=$class&user=$student&topic=room&line=1&text=Why", STAFF),
    ("POST classes/delete_comment", "id=$class&comment=1", STAFF),
    ("POST classes/read_xlsx", "id=$class", STAFF),
    ("POST classes/preview", "id=$class&roster=pupil", STAFF),
    ("POST classes/import", "id=$class&roster=pupil", STAFF),
    ("POST classes/reset_passwords", "id=$class", STAFF),
    ("POST classes/set_name", "id=$class&user=$student&real_name=Other", STAFF),
    ("POST classes/renew_link", "id=$class", STAFF),
    ("POST classes/rename", "id=$class&name=Winter", TEACHER),
    ("POST classes/add_assistant", "id=$class&username=assistant", TEACHER),
    (
        "POST tournaments/create",
        "class=$class&name=Cup&deadline=$deadline&games_per_pairing=2",
        STAFF,
    ),
    (
        "POST assignments/create",
        "class=$class&name=Next&deadline=$deadline&house=flood&games=2&pass_mark=50",
        STAFF,
    ),
    ("POST assignments/copy", "from=$class&class=$class&deadline=$deadline", STAFF),
    ("GET assignments/list", "class=$class", CLASS),
    ("GET assignments/get", "id=$assignment", CLASS),
    ("POST assignments/submit", "id=$assignment&bot=$bot", &["student"]),
    ("GET assignments/submission", "id=$submission", STUDENT_AND_STAFF),
    ("GET assignments/game", "submission=$submission&number=0", STUDENT_AND_STAFF),
    ("GET assignments/game", "submission=$submission&maps=marking&number=0", STAFF),
    ("GET assignments/results", "id=$assignment", STAFF),
    ("GET assignments/marks", "id=$assignment", STAFF),
    ("GET assignments/similarity", "id=$assignment", STAFF),
    ("GET assignments/compare", "id=$assignment&first=$submission&second=$submission", STAFF),
    (
        "POST assignments/update",
        "id=$assignment&name=First&house=random&games=2&pass_mark=60",
        STAFF,
    ),
    ("POST assignments/deadline", "id=$assignment&admits_late=true", STAFF),
    ("POST assignments/extend", "id=$assignment&user=$student&deadline=$deadline", STAFF),
    ("POST assignments/override", "id=$assignment&user=$student&score=70&note=Fair", STAFF),
    ("POST assignments/release", "id=$assignment&released=false", STAFF),
    ("POST assignments/mark_again", "id=$assignment", STAFF),
    ("POST assignments/delete", "id=$assignment", TEACHER),
    ("POST classes/remove", "id=$class&user=$bystander", STAFF),
    ("POST classes/join", "id=$class", CLASS_AND_INVITED),
    ("POST classes/archive", "id=$class&archived=true", TEACHER),
    ("POST classes/hand_over", "id=$class&username=teacher", TEACHER),
    ("POST classes/leave", "id=$class", &["invited", "student", "classmate", "assistant"]),
    ("POST classes/delete", "id=$class", TEACHER),
];

#[test]
fn each_endpoint_admits_only_the_roles_that_it_should() {
    let school = School::new();
    let server = &school.server;
    let [student, classmate, bystander] =
        ["student", "classmate", "bystander"].map(|name| school.student(name));
    let [assistant, banned] = ["assistant", "banned"].map(|name| server.user(name));
    for name in ["assistant", "banned"] {
        school.call(&school.teacher, "add_assistant", &[("username", name)]).ok();
    }
    server.kob("user ban banned").succeeded();
    let invited = server.user("invited");
    school.import("invited");
    let token =
        school.teacher.post("/api/tokens/create", &[("name", "Editor"), ("scope", "bots")]).ok();
    student
        .post("/api/lessons/attempt", &[("lesson", "room"), ("code", FEEBLE), ("passed", "false")])
        .ok();
    let task = school.set(&[]);
    let submission = task.submit(&student, FEEBLE).ok();
    task.results(&school.teacher);
    let fixtures = [
        ("class", school.id.clone()),
        ("assignment", task.0),
        ("student", student.id.to_string()),
        ("bystander", bystander.id.to_string()),
        ("submission", submission["id"].to_string()),
        ("bot", submission["bot"]["id"].to_string()),
        ("deadline", from_now(7200)),
    ];
    let callers = [
        ("guest", server.guest()),
        ("banned", banned),
        ("teacher's limited token", server.bearer(&token["token"])),
        ("other teacher", teach(server, "other").0),
        ("admin", server.admin("admin")),
        ("invited", invited),
        ("student", student),
        ("classmate", classmate),
        ("assistant", assistant),
        ("teacher", school.teacher.clone()),
    ];
    for &(endpoint, arguments, allowed) in TABLE {
        for (role, caller) in &callers {
            let reply = call(caller, endpoint, &filled(arguments, role, &fixtures));
            let refusal = if *role == "guest" { 401 } else { 403 };
            let expected = if allowed.contains(role) { 200 } else { refusal };
            assert_eq!(reply.status, expected, "{endpoint} as {role}: {}", reply.text);
        }
    }
    server.login("student", PASSWORD).ok();
}
