//! What an upgrade does besides migrating.

use std::fs;

use super::{
    facts::Facts,
    replies::check_replies,
    sample::{GAMES_HELD, SQLITE_FILE, Sample},
};
use crate::{
    releases::{binary::sqlite_url, release::Release},
    support::{
        command::Folder,
        server::{Server, execute_sql},
    },
};

#[test]
fn a_site_is_backed_up_before_it_is_migrated_or_else_is_left_as_it_was() {
    let release = Release::named("2ea7d03");
    let folder = Folder::with(&[("a file", "")]);
    fs::copy(release.path(SQLITE_FILE), folder.path("site.sqlite")).unwrap();
    let site = sqlite_url(&folder, "site.sqlite");
    let serve = format!("serve --listen 127.0.0.1:0 --database {site} --backups 'a file/in it'");
    folder.kob(&serve).failed_in_one_line("cannot back up the site before its upgrade");
    folder.kob(&format!("user list --database {site}")).failed(1, "from an older release");

    // The upgrade fails halfway, and works at the second try.
    execute_sql(&site, "CREATE INDEX games_by_payer ON games (id)");
    folder
        .kob(&format!("serve --listen 127.0.0.1:0 --database {site}"))
        .failed(1, "cannot migrate");
    execute_sql(&site, "DROP INDEX games_by_payer");
    drop(Server::start_on(Some(site), &[], GAMES_HELD));

    let backup = "site.backups/before-upgrade-m0008.sqlite";
    // This fails if m0008, which drops the column, has touched the backup.
    let as_it_was = "SELECT repeats_user FROM game_players; DROP INDEX games_by_payer";
    execute_sql(&sqlite_url(&folder, backup), as_it_was);
    folder
        .kob(&format!("user list --database sqlite://{backup}"))
        .failed(1, "from an older release");
    let restored = sqlite_url(&folder, "restored.sqlite");
    folder.kob(&format!("restore {backup} --database {restored}")).succeeded();
    check_replies(&release, &Server::start_on(Some(restored), &[], GAMES_HELD));
}

#[test]
fn what_was_stored_before_there_were_quotas_is_counted_and_can_be_freed() {
    let release = Release::named("2ea7d03");
    let sample = Sample::of(&release);
    let server = sample.serve(GAMES_HELD);
    let teacher = &Facts::of(&release).callers(&server)["teacher"];
    let used = || teacher.get("/api/account/storage").ok()["used"].take();
    let games = || teacher.get("/api/games/list?kind=tournament").ok()["total"].as_u64().unwrap();
    let (games_before, used_before) = (games(), used());
    for tournament in teacher.all("/api/tournaments/list?") {
        teacher.post(
            "/api/tournaments/delete",
            &[("id", &tournament["id"].to_string()), ("games", "true")],
        );
    }
    assert!(games() < games_before);
    assert_eq!(used_before["games"], (games_before - games()) * 1024);
    assert_eq!([&used()["games"], &used()["tournaments"]], [0, 0]);
    let heaviest = teacher.get("/api/admin/storage").ok()["users"][0].take();
    assert!(heaviest["used"]["bots"].as_u64() >= Some(4096), "{heaviest}");
}
