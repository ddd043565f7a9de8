//! What a teacher waits for: importing, marking, comparing, and the grid.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use kob_rules::{Dice, Seed};
use serde_json::Value;
use time::{OffsetDateTime, format_description::well_known::Rfc3339};

use crate::{
    quantile_ms,
    support::server::{Caller, STEADY, Server},
};

const GIVE_UP_AFTER: Duration = Duration::from_secs(300);
const LESSONS_TRIED: [&str; 4] = ["safe-moves", "room", "opponent", "looking-ahead"];

struct Class {
    id: String,
    students: Vec<Caller>,
}

pub fn run() {
    let server = Server::start(&[]);
    let teacher = server.admin("teacher");
    mark(&teacher, &import(&server, &teacher, 60));
    drop(server);

    // Each on a site of its own, since one address may sign in only so often.
    let sites = [30, 300].map(|size| {
        let server = Server::start(&[]);
        let teacher = server.admin("teacher");
        let class = import(&server, &teacher, size);
        compare(&teacher, &class);
        (server, teacher, class)
    });
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..200 {
        for ((_, teacher, class), times) in sites.iter().zip(&mut times) {
            let began = Instant::now();
            assert_eq!(teacher.get(&format!("/api/classes/grid?id={}", class.id)).status, 200);
            times.push(began.elapsed());
        }
    }
    let [small, large] = times.map(|mut times| quantile_ms(&mut times, 0.5));
    println!("  the grid for 30 and 300: {small:.1} ms, {large:.1} ms, {:.1} times", large / small);
}

fn import(server: &Server, teacher: &Caller, size: usize) -> Class {
    let id = teacher.post("/api/classes/create", &[("name", "Class")]).ok()["id"].to_string();
    let rows: String = (0..size).map(|number| format!("\n{number:05},Student {number}")).collect();
    let began = Instant::now();
    let slips = teacher
        .post("/api/classes/import", &[("id", &id), ("roster", &format!("username,name{rows}"))])
        .ok();
    println!("  importing {size}: {:.1?}", began.elapsed());
    let sign_in = |slip: &Value| {
        let session = server
            .login(slip["username"].as_str().unwrap(), slip["password"].as_str().unwrap())
            .ok();
        server.bearer(&session["token"])
    };
    Class { id, students: slips["students"].as_array().unwrap().iter().map(sign_in).collect() }
}

fn set_assignment(teacher: &Caller, class: &Class, games: &str) -> String {
    let deadline =
        (OffsetDateTime::now_utc() + Duration::from_secs(3600)).format(&Rfc3339).unwrap();
    let form = [
        ("class", &*class.id),
        ("name", "First"),
        ("deadline", &deadline),
        ("house", "flood"),
        ("games", games),
        ("pass_mark", "50"),
    ];
    teacher.post("/api/assignments/create", &form).ok()["id"].to_string()
}

fn submit(student: &Caller, assignment: &str, code: &str) {
    student
        .post(
            "/api/assignments/submit",
            &[("id", assignment), ("bot", &student.bot(code).to_string())],
        )
        .ok();
}

fn await_marks(teacher: &Caller, assignment: &str) {
    let began = Instant::now();
    let is_done = |row: &Value| {
        row["mark"]["score"].is_number() && row["submission"]["practice"]["score"].is_number()
    };
    while !teacher
        .get(&format!("/api/assignments/results?id={assignment}"))
        .ok()
        .as_array()
        .unwrap()
        .iter()
        .all(is_done)
    {
        assert!(began.elapsed() < GIVE_UP_AFTER);
        sleep(Duration::from_millis(250));
    }
}

fn mark(teacher: &Caller, class: &Class) {
    let assignment = set_assignment(teacher, class, "20");
    let began = Instant::now();
    for (number, student) in class.students.iter().enumerate() {
        submit(student, &assignment, &format!("{STEADY}// {number}"));
    }
    await_marks(teacher, &assignment);
    println!(
        "  60 submit at once, for 20 practice and 20 marking games each: {:.1?}",
        began.elapsed()
    );
    let began = Instant::now();
    teacher.post("/api/assignments/mark_again", &[("id", &assignment)]).ok();
    await_marks(teacher, &assignment);
    println!("  marking them again: {:.1?}", began.elapsed());
}

/// About 8 KiB. Every tenth student has the code of the one before.
fn written_by(student: usize) -> String {
    let mut dice =
        Dice::for_map(Seed::from_bits((student - usize::from(student % 10 == 9)) as u64));
    let mut pick = |words: &[&'static str]| words[dice.below(words.len() as u64) as usize];
    let mut code = STEADY.to_owned();
    for function in 0..20 {
        code += &format!("fn helper_{function}(a, b, c) {{\n");
        for _ in 0..10 {
            let [w, x, y, z] = [(); 4].map(|()| pick(&["a", "b", "c", "3", "a.len()", "b.abs()"]));
            let [p, q, r] = [(); 3].map(|()| pick(&["+", "-", "*", "/", "%"]));
            code += &format!("    {} = {w} {p} {x} {q} {y} {r} {z};\n", pick(&["a", "b", "c"]));
        }
        code += "}\n";
    }
    code
}

fn compare(teacher: &Caller, class: &Class) {
    let assignment = set_assignment(teacher, class, "1");
    for (number, student) in class.students.iter().enumerate() {
        submit(student, &assignment, &written_by(number));
        for lesson in LESSONS_TRIED {
            student
                .post(
                    "/api/lessons/attempt",
                    &[("lesson", lesson), ("code", STEADY), ("passed", "false")],
                )
                .ok();
        }
    }
    await_marks(teacher, &assignment);
    let began = Instant::now();
    let report = teacher.get(&format!("/api/assignments/similarity?id={assignment}")).ok();
    let size = class.students.len();
    assert_eq!(report["pairs"].as_array().unwrap().len(), size / 10);
    println!("  comparing {size} bots of {} bytes: {:.2?}", written_by(0).len(), began.elapsed());
}
