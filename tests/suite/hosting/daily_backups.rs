//! The backups that a SQLite site makes by itself.

use std::{fs, os::unix::fs::PermissionsExt, path::Path};

use serde_json::{Value, json};

use crate::support::{
    command::{Folder, eventually},
    server::{Caller, STEADY, Server, timings},
};

fn server_with(flags: &[&str]) -> Server {
    Server::start_on(None, &[], &[&["--timings", &timings("backup_tick=50")], flags].concat())
}

fn status(admin: &Caller) -> Value {
    admin.get("/api/admin/overview").ok()["backups"].take()
}

fn latest_file(admin: &Caller) -> String {
    eventually("a backup", || status(admin)["latest"]["file"].as_str().map(str::to_owned))
}

#[test]
fn the_days_backup_is_shown_to_admins_and_restores_a_site_that_was_lost() {
    let mut server = server_with(&[]);
    let admin = server.admin("admin");
    let bot = admin.bot(STEADY);
    // As on the next day, which has no backup yet.
    fs::remove_file(latest_file(&admin)).unwrap();
    let file = latest_file(&admin);
    assert!(file.contains("kob-data/kob.backups/daily-"), "{file}");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    assert!(admin.get("/admin").text.contains(&file));

    server.kill();
    server.folder.shell("rm kob-data/kob.sqlite*").succeeded();
    let restored = server.kob(&format!("restore {file}"));
    assert!(restored.succeeded().contains("There was no site at /"), "{restored:?}");
    server.restart();
    assert_eq!(admin.at(&server).get(&format!("/api/bots/get?id={bot}")).ok()["code"], STEADY);
}

#[test]
fn only_the_oldest_daily_backups_are_rotated_out() {
    let kept = ["before-upgrade-m0002.sqlite", "daily-2001-01-03.sqlite", "daily-mine.sqlite"];
    let old = ["daily-2001-01-01.sqlite", "daily-2001-01-02.sqlite"];
    let files: Vec<_> = kept.iter().chain(&old).map(|&name| (name, "")).collect();
    let elsewhere = Folder::with(&files);
    let server =
        server_with(&["--backups", elsewhere.0.path().to_str().unwrap(), "--keep-backups", "2"]);
    let admin = server.admin("admin");
    eventually("the rotation", || {
        old.iter().all(|name| !elsewhere.path(name).exists()).then_some(())
    });
    assert!(kept.iter().all(|name| elsewhere.path(name).exists()));
    assert!(Path::new(&latest_file(&admin)).starts_with(&elsewhere.0));
    assert!(!server.folder.path("kob-data/kob.backups").exists());
}

#[test]
fn a_backup_that_fails_is_reported_and_tried_again() {
    let server = server_with(&["--backups", "disk/backups"]);
    fs::write(server.folder.path("disk"), "not a folder").unwrap();
    let admin = server.admin("admin");
    let cause = eventually("the failure", || status(&admin)["failure"].as_str().map(str::to_owned));
    assert!(cause.contains("cannot create disk/backups"), "{cause}");
    fs::remove_file(server.folder.path("disk")).unwrap();
    latest_file(&admin);
    eventually("the failure to be cleared", || status(&admin)["failure"].is_null().then_some(()));
}

#[test]
fn a_flag_turns_them_off() {
    let server = server_with(&["--backups", "off"]);
    let admin = server.admin("admin");
    assert_eq!(status(&admin), json!({ "enabled": false, "latest": null, "failure": null }));
    assert!(["off", "kob-data/kob.backups"].iter().all(|name| !server.folder.path(name).exists()));
}
