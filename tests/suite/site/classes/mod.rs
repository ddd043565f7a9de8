//! Classes, assignments and marks.

mod kinds;
mod marking;
mod people;
pub mod roles;
mod spreadsheets;
mod term;
mod work;

use std::collections::HashMap;

use kob_protocol::{Class, Member, Slip, Slips, StudentResult};
use serde::de::DeserializeOwned;

use super::tournaments::from_now;
use crate::support::{
    command::after_games,
    server::{Caller, Reply, Server},
};

const THROWING: &str = "fn choose(game) {\n    throw \"not yet\";\n}";

struct School {
    server: Server,
    teacher: Caller,
    id: String,
    key: String,
}

/// An assignment.
struct Task(String);

fn read<T: DeserializeOwned>(reply: Reply) -> T {
    serde_json::from_value(reply.ok()).unwrap()
}

fn teach(server: &Server, name: &str) -> (Caller, Class) {
    let teacher = server.user(name);
    server.kob(&format!("user teacher {name}")).succeeded();
    let class = read(teacher.post("/api/classes/create", &[("name", "Autumn")]));
    (teacher, class)
}

fn csv_rows(reply: Reply) -> Vec<HashMap<String, String>> {
    assert_eq!(reply.status, 200, "{}", reply.text);
    csv::Reader::from_reader(&*reply.bytes).deserialize().map(Result::unwrap).collect()
}

impl School {
    fn new() -> Self {
        let server = Server::start(&[]);
        let (teacher, class) = teach(&server, "teacher");
        Self { server, teacher, id: class.id.to_string(), key: class.key.unwrap() }
    }

    fn call(&self, who: &Caller, endpoint: &str, form: &[(&str, &str)]) -> Reply {
        who.post(&format!("/api/classes/{endpoint}"), &[&[("id", &*self.id)], form].concat())
    }

    fn get(&self, who: &Caller, endpoint: &str, query: &str) -> Reply {
        who.get(&format!("/api/classes/{endpoint}?id={}&{query}", self.id))
    }

    fn import(&self, roster: &str) -> Vec<Slip> {
        read::<Slips>(self.call(&self.teacher, "import", &[("roster", roster)])).students
    }

    fn members(&self) -> Vec<Member> {
        read(self.get(&self.teacher, "members", ""))
    }

    fn member(&self, username: &str) -> Member {
        self.members().into_iter().find(|member| member.username == username).unwrap()
    }

    fn sign_in(&self, slip: &Slip) -> Caller {
        let session = self.server.login(&slip.username, slip.password.as_ref().unwrap()).ok();
        Caller {
            id: session["user"]["id"].as_i64().unwrap(),
            ..self.server.bearer(&session["token"])
        }
    }

    /// Someone with an account of their own, who has joined by the link.
    fn student(&self, name: &str) -> Caller {
        let student = self.server.user(name);
        self.call(&student, "join", &[("key", &self.key), ("real_name", &format!("Real {name}"))])
            .ok();
        student
    }

    fn try_to_set(&self, changes: &[(&str, &str)]) -> Reply {
        let deadline = from_now(3600);
        let mut form = HashMap::from([
            ("class", &*self.id),
            ("name", "First"),
            ("deadline", &deadline),
            ("house", "random"),
            ("games", "4"),
            ("pass_mark", "10"),
        ]);
        form.extend(changes.iter().copied());
        self.teacher.post("/api/assignments/create", &Vec::from_iter(form))
    }

    fn set(&self, changes: &[(&str, &str)]) -> Task {
        Task(self.try_to_set(changes).ok()["id"].to_string())
    }
}

impl Task {
    fn post(&self, who: &Caller, endpoint: &str, form: &[(&str, &str)]) -> Reply {
        who.post(&format!("/api/assignments/{endpoint}"), &[&[("id", &*self.0)], form].concat())
    }

    fn get(&self, who: &Caller, endpoint: &str) -> Reply {
        who.get(&format!("/api/assignments/{endpoint}?id={}", self.0))
    }

    fn submit(&self, student: &Caller, code: &str) -> Reply {
        self.post(student, "submit", &[("bot", &student.bot(code).to_string())])
    }

    fn move_deadline(&self, teacher: &Caller, seconds: i64) {
        self.post(teacher, "deadline", &[("deadline", &from_now(seconds))]).ok();
    }

    /// Once no game is left to play.
    fn results(&self, teacher: &Caller) -> Vec<StudentResult> {
        after_games("the marks", || {
            let results: Vec<StudentResult> = read(self.get(teacher, "results"));
            let practices =
                results.iter().filter_map(|result| result.submission.as_ref()?.practice.as_ref());
            let markings = results.iter().filter_map(|result| result.mark.played.as_ref());
            let is_done = practices.chain(markings).all(|series| series.score.is_some());
            is_done.then_some(results)
        })
    }
}
