//! WebAssembly bots on a site.

use std::{fs, io::Cursor};

use kob_protocol::{BotKind, MODULE_BYTES};
use serde_json::{Value, json};

use super::{first_position, ladder::FEEBLE, tournaments::Tournament};
use crate::support::{
    command::{after_games, eventually},
    modules::{command, going},
    server::{Caller, Server},
};

fn download(user: &Caller, code: &str) -> Option<Vec<u8>> {
    let reply = user.get(&format!("/api/bots/module?code={code}"));
    (reply.status == 200).then_some(reply.bytes)
}

fn mebibytes_used(user: &Caller) -> u64 {
    user.get("/api/account/storage").ok()["used"]["bots"].as_u64().unwrap() >> 20
}

fn post_on(user: &Caller, endpoint: &str, field: &str, bot: i64) -> crate::support::server::Reply {
    user.post(&format!("/api/{endpoint}"), &[(field, &bot.to_string())])
}

/// The largest one takes several messages to reach a cluster's runner.
#[test]
fn the_largest_module_plays_live_on_the_ladder_and_as_a_private_partner() {
    let server = Server::start(&[]);
    let [owner, stranger] = ["owner", "stranger"].map(|name| server.user(name));
    let largest = going(0, MODULE_BYTES - going(0, 0).len());
    let bot = owner.bot(&owner.module(&largest));

    let socket = owner.socket();
    socket.send(json!({ "type": "play", "opponent": "house:flood", "bot": bot, "walls": 0 }));
    let game = socket.until("game");
    assert_eq!(socket.until("end")["reason"], "crash");
    let stored = stranger.get(&format!("/api/games/get?id={}", game["game"])).ok();
    let seat = game["seat"].as_str().unwrap().to_lowercase();
    assert_eq!(stored["players"][&seat]["bot"]["kind"], "wasm");
    assert!(stored[format!("{seat}_steps")].as_str().unwrap().chars().all(|step| step == '0'));

    post_on(&owner, "ladder/enter", "bot", bot).ok();
    let ranked = after_games("a ladder game", || {
        let rows = stranger.all("/api/rankings/bots?");
        rows.into_iter().find(|row| row["id"] == bot && row["games"] != 0)
    });
    assert_eq!(ranked["player"]["bot"]["kind"], "wasm");
    let sparring = [("id", &*bot.to_string()), ("position", &first_position())];
    assert_eq!(stranger.post("/api/bots/spar", &sparring).ok()["direction"], 0);
    assert!(!stranger.get(&format!("/api/bots/profile?id={bot}")).text.contains("wasm:"));
}

#[test]
fn push_makes_versions_and_names_an_import_that_is_not_offered() {
    let server = Server::start(&[]);
    let owner = server.user("owner");
    let token =
        owner.post("/api/tokens/create", &[("name", "Push"), ("scope", "bots")]).ok()["token"]
            .take();
    let push = |file: &str, bytes: &[u8]| {
        fs::write(server.folder.path(file), bytes).unwrap();
        server
            .folder
            .kob(&format!("push {file} --server http://{} --token {token}", server.address))
    };
    assert!(push("mine.rhai", FEEBLE.as_bytes()).succeeded().ends_with("/bots/1"));
    assert!(push("mine.wasm", &going(0, 0)).succeeded().starts_with("Created: version 1"));
    assert!(push("mine.wasm", &going(0, 0)).succeeded().starts_with("Unchanged"));
    assert!(push("mine.wasm", &going(1, 0)).succeeded().starts_with("Saved: version 2"));
    push("mine.wasm", &command(r#"(import "env" "system" (func))"#, "")).failed(1, "`env.system`");

    let code_of = |version| {
        owner.get(&format!("/api/bots/version?id=2&version={version}")).ok()["code"].take()
    };
    assert_eq!(download(&owner, code_of(1).as_str().unwrap()), Some(going(0, 0)));
    let export = zip::ZipArchive::new(Cursor::new(owner.get("/api/account/export").bytes)).unwrap();
    assert!(
        ["bots/1/v1.rhai", "bots/2/v2.wasm"]
            .iter()
            .all(|name| export.index_for_name(name).is_some())
    );
}

#[test]
fn what_is_no_module_or_another_kind_is_refused() {
    let server = Server::start(&[]);
    let owner = server.user("owner");
    owner.upload("/api/bots/module", b"print(0)").refused(400, "not_a_module");
    owner
        .upload("/api/bots/module", &going(0, MODULE_BYTES - going(0, 0).len() + 1))
        .refused(413, "module_too_large");
    let create = |code: &str| owner.post("/api/bots/create", &[("title", "Bot"), ("code", code)]);
    create(&format!("wasm:{}:8", "0".repeat(64))).refused(400, "unknown_module");
    create("remote:1").refused(409, "remote_not_allowed");

    let module = owner.module(&going(0, 0));
    for (old, new) in [(FEEBLE, &*module), (&module, FEEBLE), (FEEBLE, "remote:1")] {
        let id = owner.bot(old).to_string();
        let form = [("id", &*id), ("title", "Bot"), ("code", new), ("base_version", "1")];
        owner.post("/api/bots/update", &form).refused(409, "other_kind");
    }
    post_on(&owner, "lessons/adopt", "bot", owner.bot(&module)).refused(409, "rhai_only");
    let attempt = [("lesson", "room"), ("passed", "true"), ("code", "remote:1")];
    owner.post("/api/lessons/attempt", &attempt).refused(409, "rhai_only");
}

#[test]
fn a_module_counts_in_the_quota_and_goes_with_the_last_thing_that_uses_it() {
    let server = Server::start(&["--quota", "3"]);
    let [owner, forker] = ["owner", "forker"].map(|name| server.user(name));
    let first = owner.module(&going(0, 2 << 20));
    assert_eq!(mebibytes_used(&owner), 2);
    let bot = owner.bot(&first);
    assert_eq!(mebibytes_used(&owner), 2);
    // What was let in is saved, although it has filled the quota.
    let second = owner.module(&going(1, 2 << 20));
    owner.save(&bot.to_string(), &second, 1);
    owner.upload("/api/bots/module", &going(2, 0)).refused(409, "over_quota");

    owner.post("/api/bots/delete_versions", &[("id", &bot.to_string()), ("before", "2")]).ok();
    assert_eq!((mebibytes_used(&owner), download(&owner, &first)), (2, None));
    owner.post("/api/bots/share", &[("id", &bot.to_string()), ("shared", "true")]).ok();
    let fork = post_on(&forker, "bots/fork", "id", bot).ok()["id"].as_i64().unwrap();
    post_on(&owner, "bots/delete", "id", bot).ok();
    assert_eq!([&owner, &forker].map(mebibytes_used), [0, 2]);
    assert!(download(&forker, &second).is_some());
    post_on(&forker, "bots/delete", "id", fork).ok();
    assert_eq!(download(&forker, &second), None);
}

#[test]
fn a_tournament_keeps_its_copy_of_a_module_and_may_ask_for_rhai_only() {
    let server = Server::with_timings("module_tick=100");
    let [organiser, entrant] = ["organiser", "entrant"].map(|name| server.user(name));
    let module = entrant.module(&going(0, 0));
    let bot = entrant.bot(&module);
    post_on(&entrant, "ladder/enter", "bot", bot).ok();

    let strict = Tournament::new(&organiser, &[("allows", "rhai"), ("format", "knockout")]);
    strict.enter(&entrant, bot).refused(409, "rhai_only");
    strict.post(&organiser, "seed", &[("by", "ladder"), ("top", "8")]).ok();
    assert!(strict.view(&organiser).standings.is_empty());

    let open = Tournament::new(&organiser, &[("house", "flood"), ("collects_code", "true")]);
    open.enter(&entrant, bot).ok();
    open.post(&organiser, "start", &[]).ok();
    post_on(&entrant, "bots/delete", "id", bot).ok();
    open.finished(&organiser);
    assert_eq!(open.view(&organiser).standings[1].player.bot.as_ref().unwrap().kind, BotKind::Wasm);
    let games: Vec<Value> = organiser.all("/api/games/list?kind=tournament");
    assert!(games.len() == 2 && games.iter().all(|game| game["reason"] == "crash"), "{games:?}");
    let collected = zip::ZipArchive::new(Cursor::new(open.get(&organiser, "code").bytes)).unwrap();
    assert!(
        collected.file_names().any(|name| name.is_ok_and(|name| name.ends_with("-entrant.wasm")))
    );

    open.post(&organiser, "delete", &[]).ok();
    eventually("the module to go", || download(&entrant, &module).is_none().then_some(()));
}
