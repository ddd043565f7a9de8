//! The site while it is being made.

use std::collections::HashMap;

use serde_json::Value;

use crate::{
    releases::{
        binary::{Binary, sqlite_url},
        site::sample::GAMES_PLAYED,
    },
    support::{
        command::Folder,
        server::{Caller, Server},
    },
};

const DATABASE: &str = "kob.sqlite";
/// As `GAMES_HELD`, but with room for quick games to pass those that are held.
const SLOW_GAMES_HELD: &[&str] = &["--public", "--ladder-games", "3", "--budget", "1000000000"];

pub struct SampleSite<'a> {
    pub server: Server,
    pub folder: Folder,
    binary: &'a Binary,
    users: HashMap<&'static str, Caller>,
}

impl<'a> SampleSite<'a> {
    pub fn start(binary: &'a Binary) -> Self {
        let folder = Folder::with(&[]);
        let server = binary.serve(&sqlite_url(&folder, DATABASE), GAMES_PLAYED);
        Self { server, folder, binary, users: HashMap::new() }
    }

    pub fn crash_and_restart_with_games_held(&mut self) {
        self.server.kill();
        self.server = self.binary.serve(&self.database_url(), SLOW_GAMES_HELD);
    }

    pub fn database_url(&self) -> String {
        sqlite_url(&self.folder, DATABASE)
    }

    /// Runs a command on the site's database, and gives its stdout.
    #[track_caller]
    pub fn kob(&self, line: &str) -> String {
        self.binary.run(&self.folder, &format!("{line} --database {}", self.database_url()))
    }

    /// `session` is the reply to a sign-in.
    pub fn remember_session(&mut self, username: &'static str, session: &Value) {
        let user = Caller { id: id_of(&session["user"]), ..self.server.bearer(&session["token"]) };
        self.users.insert(username, user);
    }

    pub fn user(&self, username: &str) -> Caller {
        self.users[username].at(&self.server)
    }

    /// `endpoint` is what follows `/api/`.
    #[track_caller]
    pub fn post(&self, username: &str, endpoint: &str, form: &[(&str, &str)]) -> Value {
        self.user(username).post(&format!("/api/{endpoint}"), form).ok()
    }

    #[track_caller]
    pub fn get(&self, username: &str, endpoint: &str) -> Value {
        self.user(username).get(&format!("/api/{endpoint}")).ok()
    }
}

#[track_caller]
pub fn id_of(thing: &Value) -> i64 {
    thing["id"].as_i64().unwrap()
}

#[track_caller]
pub fn text_of(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}
