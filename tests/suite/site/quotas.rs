//! The disk space that each user may take, and making room.

use serde_json::{Value, json};

use super::{
    first_position,
    ladder::{FEEBLE, until_the_ladder_rests},
    paired,
    tournaments::{Tournament, from_now},
};
use crate::support::server::{Caller, STEADY, Server};

const KIB: u64 = 1024;

fn used(user: &Caller, part: &str) -> u64 {
    user.get("/api/account/storage").ok()["used"][part].as_u64().unwrap()
}

fn versions(user: &Caller, bot: &str) -> Value {
    let listed = user.get(&format!("/api/bots/versions?id={bot}")).ok();
    listed["items"]
        .as_array()
        .unwrap()
        .iter()
        .rev()
        .map(|version| version["version"].clone())
        .collect()
}

fn games(user: &Caller, kind: &str) -> Value {
    user.get(&format!("/api/games/list?kind={kind}")).ok()["total"].take()
}

/// It counts for 64 KiB.
fn large_code(number: i32) -> String {
    format!("{FEEBLE} // {number} {}", "x".repeat(60 * 1024))
}

fn resign_to_the_house(user: &Caller) {
    let socket = user.socket();
    socket.send(json!({ "type": "play", "opponent": "house:random" }));
    let game = socket.until("game");
    socket.ask("resign", &game);
    socket.until("end");
}

#[test]
fn a_user_who_is_out_of_space_can_add_nothing_loses_nothing_and_can_make_room() {
    let server = Server::start(&["--quota", "1"]);
    let (user, admin) = (server.user("hoarder"), server.admin("admin"));
    let cup = Tournament::new(&user, &[("house", "random,flood")]);
    let bot = user.bot(&large_code(1)).to_string();
    (1..16).for_each(|base| user.save(&bot, &large_code(base + 1), base));
    assert_eq!(used(&user, "bots"), 1024 * KIB);

    let (position, deadline) = (first_position(), from_now(3600));
    let additions: [(&str, &[_]); 7] = [
        (
            "bots/update",
            &[("id", &*bot), ("title", "Bot"), ("code", STEADY), ("base_version", "16")],
        ),
        ("bots/create", &[("title", "Bot"), ("code", STEADY)]),
        ("bots/fork", &[("id", &bot)]),
        ("pins/create", &[("bot", &bot), ("position", &position), ("accepted", "0")]),
        ("ladder/enter", &[("bot", &bot)]),
        (
            "tournaments/create",
            &[("name", "Cup"), ("deadline", &deadline), ("games_per_pairing", "2")],
        ),
        ("tournaments/start", &[("id", &cup.id)]),
    ];
    for (endpoint, form) in additions {
        let reply = user.post(&format!("/api/{endpoint}"), form);
        reply.refused(409, "over_quota");
        assert!(reply.text.contains("To make room"));
    }
    user.upload("/api/account/avatar", b"any").refused(409, "over_quota");
    let socket = user.socket();
    socket.send(json!({ "type": "play", "opponent": "house:random" }));
    socket.refused("over_quota");

    // What takes no room still works, and so does everyone else.
    user.save(&bot, &large_code(16), 16);
    assert_eq!(user.get("/api/account/export").status, 200);
    Tournament::new(&admin, &[]).enter(&user, bot.parse().unwrap()).ok();
    admin.bot(STEADY);
    let site = admin.get("/api/admin/storage").ok();
    assert_eq!(
        json!([site["quota"], site["users"][0]["username"], site["users"][1]["username"]]),
        json!([1024 * KIB, "hoarder", "admin"])
    );

    user.post("/api/bots/delete_versions", &[("id", &bot), ("before", "15")]).ok();
    assert_eq!((versions(&user, &bot), used(&user, "bots")), (json!([15, 16]), 128 * KIB));
    for (endpoint, form) in additions {
        user.post(&format!("/api/{endpoint}"), form).ok();
    }
    user.post("/api/pins/delete", &[("bot", &bot), ("id", "1")]).ok();
    assert_eq!(used(&user, "bots"), (128 + 3 * 4) * KIB);
    user.post("/api/bots/delete", &[("id", &bot)]).ok();
    assert_eq!(used(&user, "bots"), 2 * 4 * KIB);
}

#[test]
fn a_version_that_is_in_use_is_not_deleted() {
    let server = Server::start(&[]);
    let (user, rival) = (server.user("author"), server.user("rival"));
    let id = user.bot(FEEBLE);
    let bot = id.to_string();
    let save =
        |version: i32, code: &str| user.save(&bot, &format!("{code} // {version}"), version - 1);
    save(2, FEEBLE);
    user.post("/api/ladder/enter", &[("bot", &bot)]).ok();
    save(3, STEADY);
    // The rival never moves, so the game lasts.
    let sockets = [user.socket(), rival.socket()];
    sockets[0].send(json!({ "type": "queue", "bot": id }));
    sockets[1].send(json!({ "type": "queue" }));
    let game = sockets[1].until("game");
    for (version, code) in [(4, FEEBLE), (5, FEEBLE), (6, "let ="), (7, "let =")] {
        save(version, code);
    }

    let delete = || user.post("/api/bots/delete_versions", &[("id", &bot), ("before", "99")]).ok();
    assert_eq!(delete()["oldest_version"], 7);
    assert_eq!(versions(&user, &bot), json!([2, 3, 5, 7]));
    user.get(&format!("/api/bots/version?id={bot}&version=4")).refused(404, "version_deleted");
    user.get(&format!("/api/bots/version?id={bot}&version=8")).refused(404, "not_found");
    user.post("/api/ladder/enter", &[("bot", &bot), ("version", "4")])
        .refused(404, "version_deleted");

    sockets[1].ask("resign", &game);
    sockets[1].until("end");
    user.post("/api/ladder/leave", &[("bot", &bot)]).ok();
    save(8, FEEBLE);
    delete();
    assert_eq!((versions(&user, &bot), used(&user, "bots")), (json!([8]), 4 * KIB));
}

#[test]
fn a_tournaments_games_count_against_its_organiser_and_go_with_it_if_they_say_so() {
    let server = Server::start(&[]);
    let (organiser, student) = (server.user("organiser"), server.user("student"));
    let bot = student.bot(FEEBLE);
    let form = [("house", "random,flood"), ("collects_code", "true")];
    let cups = [(); 3].map(|()| {
        let cup = Tournament::new(&organiser, &form);
        cup.enter(&student, bot).ok();
        cup.post(&organiser, "start", &[]).ok();
        let view = cup.finished(&organiser);
        // A removed entrant's games are in no standings, and are the tournament's all the same.
        let standings = view["standings"].as_array().unwrap();
        let house = standings.iter().find(|row| row["player"]["house"].is_string()).unwrap();
        cup.post(&organiser, "remove", &[("entrant", &house["id"].to_string())]).ok();
        cup
    });
    assert_eq!([used(&organiser, "games"), used(&student, "games")], [18 * KIB, 0]);
    assert_eq!(used(&organiser, "tournaments"), 3 * 8 * KIB);

    cups[0].post(&organiser, "delete", &[("games", "true")]).ok();
    cups[1].post(&organiser, "delete", &[]).ok();
    assert_eq!((games(&student, "tournament"), used(&organiser, "games")), (json!(12), 12 * KIB));
    assert_eq!(student.post("/api/account/delete_practice_games", &[]).ok()["deleted"], 0);
    assert_eq!(organiser.post("/api/account/delete_practice_games", &[]).ok()["deleted"], 6);
    assert_eq!(student.all("/api/games/list?").len(), 6);
    assert_eq!([used(&organiser, "games"), used(&organiser, "tournaments")], [6 * KIB, 8 * KIB]);
}

#[test]
fn deleting_practice_games_keeps_every_rating_and_every_game_with_another_user() {
    let server = Server::start(&[]);
    let (user, friend) = (server.admin("user"), server.user("friend"));
    let [(blue, game), red] = paired([&user, &friend]);
    blue.ask("resign", &game);
    blue.until("end");
    red.0.until("end");
    resign_to_the_house(&user);
    resign_to_the_house(&friend);
    let bot = user.bot(FEEBLE);
    user.post("/api/ladder/enter", &[("bot", &bot.to_string())]).ok();
    until_the_ladder_rests(&user);
    let ladder_games = games(&user, "ladder").as_u64().unwrap();
    assert_eq!(used(&user, "games") + used(&friend, "games"), (ladder_games + 3) * KIB);
    let rankings = || json!([user.all("/api/rankings/players?"), user.all("/api/rankings/bots?")]);
    let before = rankings();

    let deleted = user.post("/api/account/delete_practice_games", &[]).ok();
    assert_eq!(deleted["deleted"], ladder_games + 1);
    assert_eq!([games(&user, "live"), games(&user, "ladder")], [2, 0]);
    assert_eq!(user.get("/api/games/list?bot=house:random").ok()["total"], 1);
    assert_eq!(used(&user, "games") + used(&friend, "games"), 2 * KIB);
    assert_eq!(rankings(), before);
    assert_eq!(user.get(&format!("/bots/{bot}")).status, 200);
}
