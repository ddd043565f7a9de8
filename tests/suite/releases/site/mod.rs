//! A site that an earlier release stored still works. Like the other tests whose path has `site::`,
//! these run again on PostgreSQL.

mod containment;
pub mod facts;
pub mod replies;
pub mod sample;
mod session_tokens;
mod upgrading;
mod writes;

use self::{
    replies::check_replies,
    sample::{GAMES_HELD, SQLITE_FILE, Sample},
};
use super::{binary::sqlite_url, release::Release};
use crate::support::{command::Folder, postgres, server::Server};

#[test]
fn an_old_site_gives_its_old_replies() {
    for release in Release::all() {
        let sample = Sample::of(&release);
        check_replies(&release, &sample.serve(GAMES_HELD));
    }
}

#[test]
fn an_old_backup_is_restored_whole() {
    for release in Release::all() {
        let folder = Folder::with(&[]);
        std::fs::copy(release.path(SQLITE_FILE), folder.path("backup")).unwrap();
        let database = postgres::database_if_asked_for()
            .unwrap_or_else(|| sqlite_url(&folder, "restored.sqlite"));
        folder.kob(&format!("restore backup --database {database}")).succeeded();
        check_replies(&release, &Server::start_on(Some(database), &[], GAMES_HELD));
    }
}
