//! What happens to an entry when its bot or its user changes.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use kob_protocol::EntryState;
use time::OffsetDateTime;

use super::{Tournament, nicknames};
use crate::support::server::{PASSWORD, STEADY, Server};

#[test]
fn undoing_a_pause_or_a_ban_restores_the_entry_and_the_place_on_the_ladder() {
    let server = Server::start(&[]);
    let admin = server.admin("admin");
    let cup = Tournament::new(&admin, &[]);
    let (user, bot) = cup.fill(&server, &[STEADY]).remove(0);
    let (bot, user_id) = (bot.to_string(), user.id.to_string());
    user.post("/api/ladder/enter", &[("bot", &bot)]).ok();
    let pause = |is_on: &str| {
        _ = admin.post("/api/admin/pause_bot", &[("id", &bot), ("paused", is_on)]).ok()
    };
    let ban =
        |is_on: &str| _ = admin.post("/api/admin/ban", &[("id", &user_id), ("banned", is_on)]).ok();
    let competes = || {
        let is_on_the_ladder =
            admin.get(&format!("/api/bots/profile?id={bot}")).ok()["ladder"]["state"] != "left";
        (cup.view(&admin).standings.len(), is_on_the_ladder)
    };

    pause("true");
    assert_eq!(
        (competes(), cup.view(&user).own_entry.unwrap().state),
        ((0, false), EntryState::Suspended)
    );
    ban("true");
    pause("false");
    assert_eq!(competes(), (0, false));
    assert_eq!(admin.get(&format!("/api/players/get?id={user_id}")).ok()["rank"], 0);
    ban("false");
    assert_eq!(competes(), (1, true));
}

#[test]
fn whoever_has_withdrawn_or_deleted_their_bot_enters_again_without_the_link() {
    let server = Server::start(&[]);
    let teacher = server.user("teacher");
    let cup = Tournament::new(&teacher, &[]);
    let (user, bot) = cup.fill(&server, &[STEADY]).remove(0);
    cup.post(&user, "leave", &[]).ok();
    assert!(cup.view(&user).standings.is_empty() && cup.view(&user).may_enter);
    cup.post(&user, "enter", &[("bot", &bot.to_string())]).ok();

    assert_eq!(user.get(&format!("/api/tournaments/entered?bot={bot}")).ok()[0]["name"], "Class");
    user.post("/api/bots/delete", &[("id", &bot.to_string())]).ok();
    assert!(cup.view(&user).standings.is_empty());
    cup.post(&user, "enter", &[("bot", &user.bot(STEADY).to_string())]).ok();
    assert_eq!(nicknames(&cup.view(&user)), ["p1"]);
}

#[test]
fn a_fork_of_a_paused_bot_is_paused() {
    let server = Server::start(&[]);
    let admin = server.admin("admin");
    let cup = Tournament::new(&admin, &[]);
    let (user, bot) = cup.fill(&server, &[STEADY]).remove(0);
    admin.post("/api/admin/pause_bot", &[("id", &bot.to_string()), ("paused", "true")]).ok();
    let fork =
        user.post("/api/bots/fork", &[("id", &bot.to_string())]).ok()["id"].as_i64().unwrap();
    cup.enter(&user, fork).refused(403, "bot_paused");
    user.post("/api/ladder/enter", &[("bot", &fork.to_string())]).refused(403, "bot_paused");
}

#[test]
fn the_files_name_a_deleted_user_have_real_dates_and_keep_digits_as_text() {
    let server = Server::start(&[]);
    let [teacher, leaver, numbered] = ["teacher", "leaver", "007"].map(|name| server.user(name));
    let cup = Tournament::new(&teacher, &[("collects_code", "true")]);
    for user in [&leaver, &numbered] {
        cup.enter(user, user.bot(STEADY)).ok();
    }
    cup.play(&teacher);
    leaver.post("/api/account/delete", &[("password", PASSWORD)]).ok();

    assert!(cup.get(&teacher, "csv").text.contains(",\"(deleted user)\","));
    let mut archive = zip::ZipArchive::new(Cursor::new(cup.get(&teacher, "code").bytes)).unwrap();
    let written = archive.by_name("1-(deleted user).rhai").unwrap().last_modified().unwrap();
    assert!(i32::from(written.year()) >= OffsetDateTime::now_utc().year() - 1);

    let file = teacher.get("/api/tournaments/csv?id=1&format=xlsx").bytes;
    let sheet = Xlsx::new(Cursor::new(file)).unwrap().worksheet_range_at(0).unwrap().unwrap();
    assert!(sheet.rows().any(|row| row[2] == Data::String("007".to_owned())));
}
