//! Stores the stopped site in the release's folder, for SQLite and for PostgreSQL.

use sea_orm::{ConnectionTrait, Database};

use super::sample_site::SampleSite;
use crate::{
    releases::{
        release::Release,
        site::sample::{POSTGRES_DUMP, SQLITE_FILE},
    },
    support::postgres::Postgres,
};

/// The only change that is not made through `kob`. The API takes no deadline beyond a year, and an
/// open tournament starts at its deadline. The new one is 2200-01-01.
const POSTPONE_DEADLINES: &str =
    "UPDATE tournaments SET deadline = 7258118400 WHERE phase = 'open'";

/// Lines that a recent `pg_dump` writes, and that the first releases of PostgreSQL 15 refuse.
const UNPORTABLE_LINES: [&str; 3] = ["\\restrict ", "\\unrestrict ", "SET transaction_timeout "];

/// They hold what people are doing at the moment, and a copy of a site leaves their rows out.
const EMPTY_TABLES: [&str; 2] = ["lobby_entries", "game_progress"];

/// Gives the site's signing secret.
pub fn store(site: &SampleSite, release: &Release, postgres: &Postgres) -> String {
    postpone_deadlines(&site.database_url());

    // After a crash, part of the database is in its log. A backup is the two as one file.
    site.kob("backup backup.sqlite");
    release.write(SQLITE_FILE, std::fs::read(site.folder.path("backup.sqlite")).unwrap());

    let copy = postgres.database();
    site.kob(&format!("copy --to {copy}"));
    let dump = site.folder.shell(&format!("pg_dump --no-owner --no-privileges {copy}"));
    let is_portable = |line: &&str| !UNPORTABLE_LINES.iter().any(|start| line.starts_with(start));
    let lines: Vec<_> = dump.succeeded().lines().filter(is_portable).collect();
    release.write(POSTGRES_DUMP, lines.join("\n") + "\n");

    let query = |sql: &str| {
        let line = format!("psql --no-psqlrc --tuples-only --no-align --command \"{sql}\" {copy}");
        site.folder.shell(&line).succeeded().to_owned()
    };
    for table in query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").lines() {
        let rows = query(&format!("SELECT count(*) FROM {table}"));
        assert!(rows != "0" || EMPTY_TABLES.contains(&table), "the sample has no row in {table}");
    }
    assert_eq!(query("SELECT count(*) FROM games WHERE reason IS NULL"), "1");
    query("SELECT value FROM settings WHERE name = 'signing_secret'")
}

fn postpone_deadlines(database_url: &str) {
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let database = Database::connect(database_url).await.unwrap();
        let outcome = database.execute_unprepared(POSTPONE_DEADLINES).await.unwrap();
        assert_eq!(outcome.rows_affected(), 1);
        database.close().await.unwrap();
    });
}
