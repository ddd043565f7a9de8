//! A throwaway copy of a release's sample site.

use std::fs;

use crate::{
    releases::{
        binary::{Binary, sqlite_url},
        release::Release,
    },
    support::{command::Folder, postgres, server::Server},
};

pub const SQLITE_FILE: &str = "site.sqlite";
pub const POSTGRES_DUMP: &str = "site.postgres.sql";

/// Flags under which the sample stays as it is. A server resumes unfinished games as soon as it
/// starts, but each of the sample's has a bot that thinks for half an hour when the budget is raised.
pub const GAMES_HELD: &[&str] = &["--public", "--ladder-games", "1", "--budget", "1000000000"];
/// Flags under which those games are played.
pub const GAMES_PLAYED: &[&str] = &["--public", "--ladder-games", "1"];

pub struct Sample {
    pub database_url: String,
    _folder: Folder,
}

impl Sample {
    /// On SQLite, unless `KOB_TEST_POSTGRES` names a server.
    pub fn of(release: &Release) -> Self {
        match postgres::database_if_asked_for() {
            Some(database_url) => Self::on_postgres(release, database_url),
            None => Self::on_sqlite(release),
        }
    }

    pub fn on_sqlite(release: &Release) -> Self {
        let folder = Folder::with(&[]);
        fs::copy(release.path(SQLITE_FILE), folder.path(SQLITE_FILE)).unwrap();
        Self { database_url: sqlite_url(&folder, SQLITE_FILE), _folder: folder }
    }

    /// The database must be empty.
    pub fn on_postgres(release: &Release, database_url: String) -> Self {
        let folder = Folder::with(&[("dump.sql", &release.read(POSTGRES_DUMP))]);
        let load = format!("psql --no-psqlrc --set ON_ERROR_STOP=1 --file dump.sql {database_url}");
        folder.shell(&load).succeeded();
        Self { database_url, _folder: folder }
    }

    /// With this build, which migrates the database first.
    pub fn serve(&self, flags: &[&str]) -> Server {
        Binary::this_build().serve(&self.database_url, flags)
    }
}
