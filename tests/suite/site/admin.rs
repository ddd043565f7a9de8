//! What admins and the host can do to accounts.

use serde_json::json;

use super::{ladder::FEEBLE, paired, tournaments::Tournament};
use crate::support::server::{Caller, PASSWORD, Reply, STEADY, Server};

fn register(server: &Server, name: &str, invite: &str) -> Reply {
    let form = [("username", name), ("password", PASSWORD), ("invite", invite)];
    server.guest().post("/api/account/register", &form)
}

fn ranked(reader: &Caller, who: &str) -> (i64, usize) {
    let ranking = reader.get(&format!("/api/rankings/{who}")).ok();
    (ranking["total"].as_i64().unwrap(), ranking["items"].as_array().unwrap().len())
}

#[test]
fn registration_is_open_by_code_or_closed_and_stays_so() {
    let mut server = Server::start(&[]);
    let admin = server.admin("host");
    let set = |mode, code| {
        admin.post("/api/admin/registration", &[("mode", mode), ("invite_code", code)])
    };
    set("invite", " ").refused(400, "invite_code_length");
    set("invite", "Class 7b").ok();
    for wrong in ["", "Class 7"] {
        assert_eq!(
            register(&server, "pupil", wrong).refused(403, "wrong_invite").unwrap(),
            "invite"
        );
    }
    register(&server, "pupil", " class ７B\n").ok();
    assert!(!server.guest().get("/register").text.contains("Class 7b"));

    set("closed", "Class 7b").ok();
    server.restart();
    register(&server, "late", "Class 7b").refused(403, "registration_closed");
    server.login("late", server.kob("user add late").succeeded()).ok();
}

#[test]
fn flags_fix_the_registration() {
    let server = Server::start(&["--invite-code", "sesame"]);
    register(&server, "host", "").refused(403, "wrong_invite");
    let admin = server.bearer(&register(&server, "host", "sesame").ok()["token"]);
    server.kob("user admin host").succeeded();
    admin.post("/api/admin/registration", &[("mode", "open")]).refused(409, "registration_fixed");
}

#[test]
fn a_ban_locks_a_user_out_and_deletes_nothing() {
    let server = Server::start(&[]);
    let admin = server.admin("host");
    let user = server.user("rude");
    let bot = user.bot(FEEBLE).to_string();
    let socket = user.socket();
    user.post("/api/ladder/enter", &[("bot", &bot)]).ok();
    user.post("/api/bots/share", &[("id", &bot), ("shared", "true")]).ok();
    assert_eq!([ranked(&admin, "players"), ranked(&admin, "bots")], [(2, 2), (7, 7)]);

    let ban = |id: i64, banned| {
        admin.post("/api/admin/ban", &[("id", &id.to_string()), ("banned", banned)])
    };
    ban(admin.id, "true").refused(403, "is_admin");
    ban(user.id, "true").ok();
    socket.closed();
    server.login("rude", PASSWORD).refused(403, "banned");
    assert_eq!([ranked(&admin, "players"), ranked(&admin, "bots")], [(1, 1), (6, 6)]);
    assert_eq!(admin.get("/api/bots/partners").ok()["total"], 0);

    ban(user.id, "false").ok();
    assert_eq!(user.get(&format!("/api/bots/get?id={bot}")).ok()["code"], FEEBLE);
    assert_eq!(ranked(&admin, "players"), (2, 2));
}

#[test]
fn the_command_line_reaches_a_running_server_and_its_open_sockets() {
    let server = Server::start(&[]);
    let user = server.user("小蛇");
    let socket = user.socket();
    server.kob("user ban 小蛇").succeeded();
    socket.send(json!({ "type": "queue" }));
    socket.refused("banned");
    assert!(server.kob("user list").succeeded().ends_with("\tbanned\t小蛇\t小蛇"));
    server.kob("user unban 小蛇").succeeded();
    user.get("/api/account/me").ok();

    let reset = server.kob("user reset-password 小蛇");
    user.get("/api/account/me").refused(401, "sign_in_required");
    let user = server.bearer(&server.login("小蛇", reset.succeeded()).ok()["token"]);
    for (flag, status) in [("", 200), ("--revoke", 403)] {
        server.kob(&format!("user admin 小蛇 {flag}")).succeeded();
        assert_eq!(user.get("/admin").status, status);
    }
    server.kob("user ban nobody").failed_in_one_line("there is no user named nobody");
}

#[test]
fn an_admin_resets_a_password_and_clears_a_nickname() {
    let server = Server::start(&[]);
    let admin = server.admin("host");
    let user = server.user("pupil");
    let id = user.id.to_string();
    user.post("/api/account/update", &[("nickname", "Émile 100%")]).ok();
    assert_eq!(admin.get("/api/admin/users?search=%C3%89MILE").ok()["total"], 1);
    admin.post("/api/admin/clear_nickname", &[("id", &id)]).ok();
    assert_eq!(user.get("/api/account/me").ok()["nickname"], format!("#{id}"));

    let reset = admin.post("/api/admin/reset_password", &[("id", &id)]).ok();
    user.get("/api/account/me").refused(401, "sign_in_required");
    server.login("pupil", PASSWORD).refused(401, "wrong_password");
    server.login("pupil", reset["password"].as_str().unwrap()).ok();
}

#[test]
fn a_paused_bot_plays_nowhere_on_the_server_until_it_is_released() {
    let server = Server::start(&[]);
    let admin = server.admin("host");
    let user = server.user("author");
    let bot = user.bot(STEADY);
    let id = bot.to_string();
    let socket = user.socket();
    user.post("/api/ladder/enter", &[("bot", &id)]).ok();
    admin.post("/api/admin/pause_bot", &[("id", &id), ("paused", "true")]).ok();
    assert_eq!(ranked(&admin, "bots"), (6, 6));
    user.post("/api/ladder/enter", &[("bot", &id)]).refused(403, "bot_paused");
    Tournament::new(&user, &[]).enter(&user, bot).refused(403, "bot_paused");
    for asked in
        [json!({ "type": "queue", "bot": bot }), json!({ "type": "play", "opponent": bot })]
    {
        socket.send(asked);
        socket.refused("bot_paused");
    }
    admin.post("/api/admin/pause_bot", &[("id", &id), ("paused", "false")]).ok();
    user.post("/api/ladder/enter", &[("bot", &id)]).ok();
}

#[test]
fn the_overview_counts_games_and_queues() {
    let server = Server::start(&["--bot-games", "1"]);
    let admin = server.admin("host");
    let _people = paired([&server.user("one"), &server.user("two")]);
    let _others = [("playing", "game"), ("waiting", "waiting")].map(|(name, told)| {
        let socket = server.user(name).socket();
        socket.send(json!({ "type": "play", "opponent": "house:random" }));
        socket.until(told);
        socket
    });
    let now = admin.get("/api/admin/overview").ok();
    assert_eq!([&now["sockets"], &now["live_games"], &now["waiting_games"]], [4, 2, 1]);
}

#[test]
fn a_bot_that_is_stopped_while_it_waits_does_not_play() {
    let server = Server::start(&[]);
    let admin = server.admin("host");
    let owner = server.user("owner");
    let rival = server.user("rival");
    let bot = owner.bot(STEADY);
    let owners = owner.socket();
    let rivals = rival.socket();
    let pause = |paused| {
        admin.post("/api/admin/pause_bot", &[("id", &bot.to_string()), ("paused", paused)]).ok()
    };
    owners.send(json!({ "type": "queue", "bot": bot }));
    owners.until("queued");
    pause("true");
    rivals.send(json!({ "type": "queue", "bot": null }));
    assert_eq!(owners.until_any(&["idle", "game"])["type"], "idle");
    owners.refused("bot_paused");

    pause("false");
    owners.send(json!({ "type": "challenge", "bot": bot }));
    let accept = json!({ "type": "accept", "challenge": owners.until("challenge")["challenge"] });
    pause("true");
    rivals.send(accept.clone());
    rivals.refused("bot_paused");
    pause("false");
    server.kob("user ban owner").succeeded();
    rivals.send(accept);
    rivals.refused("challenge_gone");
}
