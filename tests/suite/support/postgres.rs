//! Real PostgreSQL servers. `scripts/test` puts their programs on the PATH.

use std::process::Command;

use super::{
    command::{Folder, in_checkout},
    service::free_port,
};

/// A server that one test has to itself.
pub struct Postgres {
    folder: Folder,
    port: String,
}

impl Postgres {
    pub fn new() -> Self {
        let server = Self { folder: Folder::with(&[]), port: free_port().to_string() };
        server.start();
        server
    }

    pub fn start(&self) {
        assert!(self.script("start"));
    }

    pub fn stop(&self) {
        assert!(self.script("stop"));
    }

    pub fn database(&self) -> String {
        new_database(&format!("postgres://kob@127.0.0.1:{}", self.port))
    }

    #[allow(dead_code, reason = "a benchmark uses it")]
    pub fn id(&self) -> u32 {
        self.folder.read("data/postmaster.pid").lines().next().unwrap().parse().unwrap()
    }

    fn script(&self, verb: &str) -> bool {
        let mut script = Command::new(in_checkout("scripts/postgres"));
        script.arg(verb).arg(self.folder.0.path()).arg(&self.port).status().unwrap().success()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.script("stop");
    }
}

pub fn database_if_asked_for() -> Option<String> {
    std::env::var("KOB_TEST_POSTGRES").ok().map(|server| new_database(&server))
}

fn new_database(server: &str) -> String {
    let name = format!("kob_{:x}", getrandom::u64().unwrap());
    let mut create = Command::new("createdb");
    assert!(
        create
            .args([&format!("--maintenance-db={server}/postgres"), &name])
            .status()
            .unwrap()
            .success()
    );
    format!("{server}/{name}")
}
