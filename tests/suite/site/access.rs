//! Who may call each endpoint. Those of classes have more roles, and a table of their own.

use std::{collections::BTreeSet, io::Cursor};

use kob::http::endpoints;
use serde_json::json;

use super::{
    first_position,
    ladder::FEEBLE,
    tournaments::{Tournament, from_now},
};
use crate::support::server::{Caller, PASSWORD, Reply, Server};

#[derive(Clone, Copy, PartialEq, PartialOrd, Debug)]
enum Allowed {
    Anyone,
    /// Users and, on a public site, guests.
    Readers,
    Users,
    Owner,
    Admins,
}
use Allowed::*;

const EMPTY_MODULE: &[u8] = b"\0asm\x01\0\0\0";

/// In an order in which each call leaves what the later ones need. `$name` is a fixture.
const TABLE: &[(&str, &str, Allowed)] = &[
    ("POST account/register", "username=$caller&password=$password", Anyone),
    ("POST account/login", "username=owner&password=$password", Anyone),
    ("POST account/guest", "challenge=$challenge", Anyone),
    ("GET account/registration", "", Anyone),
    ("GET account/avatar", "id=$owner", Anyone),
    ("GET bots/house", "name=flood", Anyone),
    ("GET docs/lessons", "", Anyone),
    ("GET docs/page", "name=rules", Anyone),
    ("GET docs/pages", "", Anyone),
    ("GET docs/reference", "", Anyone),
    ("GET games/get", "id=$game", Readers),
    ("GET games/download", "id=$game", Readers),
    ("GET games/picture", "id=$game", Readers),
    ("GET games/list", "", Readers),
    ("GET games/live", "", Readers),
    ("GET rankings/players", "", Readers),
    ("GET rankings/bots", "", Readers),
    ("GET players/get", "id=$owner", Readers),
    ("GET bots/profile", "id=$bot", Readers),
    ("GET tournaments/get", "id=$tournament", Readers),
    ("GET tournaments/csv", "id=$tournament", Readers),
    ("GET tournaments/show", "id=$tournament", Readers),
    ("GET tournaments/games", "id=$played&first=2&second=3", Readers),
    ("GET account/me", "", Users),
    ("GET account/export", "", Users),
    ("POST account/update", "nickname=Snake", Users),
    ("POST account/avatar", "", Users),
    ("POST account/remove_avatar", "", Users),
    ("POST tokens/create", "name=Editor", Users),
    ("GET sessions/list", "", Users),
    ("POST sessions/end", "id=$session", Owner),
    ("GET account/storage", "", Users),
    ("POST account/delete_practice_games", "", Users),
    ("GET tokens/list", "", Users),
    ("POST tokens/revoke", "id=$token", Owner),
    ("POST bots/create", "title=New&code=$code", Users),
    ("POST bots/module", "", Users),
    ("GET bots/module", "code=$module", Users),
    ("GET bots/list", "", Users),
    ("GET bots/playable", "", Users),
    ("GET bots/partners", "", Users),
    ("GET bots/get", "id=$bot", Owner),
    ("POST bots/update", "id=$bot&title=Mine&code=$code&base_version=1", Owner),
    ("GET bots/versions", "id=$bot", Owner),
    ("GET bots/version", "id=$bot&version=1", Owner),
    ("POST bots/delete_versions", "id=$bot&before=1", Owner),
    ("POST bots/share", "id=$bot&shared=false", Owner),
    ("POST bots/fork", "id=$bot", Owner),
    ("POST bots/spar", "id=$bot&position=$position", Owner),
    ("GET workshop/open", "id=$bot", Owner),
    ("GET lessons/progress", "", Users),
    ("POST lessons/attempt", "lesson=room&passed=false", Users),
    ("POST lessons/adopt", "bot=$bot", Owner),
    ("POST pins/create", "bot=$bot&position=$position&accepted=0", Owner),
    ("GET pins/list", "bot=$bot", Owner),
    ("POST pins/delete", "bot=$bot&id=1", Owner),
    ("POST ladder/enter", "bot=$bot", Owner),
    ("POST ladder/leave", "bot=$bot", Owner),
    ("POST tournaments/create", "name=Cup&deadline=$deadline&games_per_pairing=2", Users),
    ("GET tournaments/list", "", Users),
    ("POST tournaments/leave", "id=$tournament", Users),
    ("POST tournaments/enter", "id=$tournament&key=$key&bot=$bot", Owner),
    ("GET tournaments/entered", "bot=$bot", Owner),
    ("POST tournaments/update", "id=$tournament&name=Final", Owner),
    ("POST tournaments/add_organiser", "id=$tournament&username=bystander", Owner),
    ("POST tournaments/remove_organiser", "id=$tournament&user=$bystander", Owner),
    ("POST tournaments/reveal", "id=$played", Owner),
    ("POST tournaments/move_show", "id=$played&step=0&to=next", Owner),
    ("POST tournaments/reopen", "id=$played&deadline=$deadline", Owner),
    ("POST tournaments/seed", "id=$played&by=ladder", Owner),
    ("POST tournaments/start", "id=$tournament", Owner),
    ("GET tournaments/code", "id=$tournament", Owner),
    ("POST tournaments/remove", "id=$tournament&entrant=1", Owner),
    ("POST tournaments/delete", "id=$tournament", Owner),
    ("POST admin/teacher", "id=$bystander&teacher=false", Admins),
    ("GET admin/overview", "", Admins),
    ("GET admin/storage", "", Admins),
    ("GET admin/users", "", Admins),
    ("POST admin/registration", "mode=open", Admins),
    ("POST admin/reset_password", "id=$bystander", Admins),
    ("POST admin/ban", "id=$bystander&banned=true", Admins),
    ("POST admin/clear_nickname", "id=$bystander", Admins),
    ("POST admin/clear_avatar", "id=$bystander", Admins),
    ("POST admin/pause_bot", "id=$bot&paused=true", Admins),
    ("POST bots/delete", "id=$bot", Owner),
    ("POST account/password", "password=$password&new_password=$password", Users),
    ("POST account/delete", "password=$password", Users),
    ("POST account/logout", "", Anyone),
];

/// All that a token which is limited to bots and games may call, besides what any reader may.
const FOR_LIMITED_TOKENS: [&str; 9] = [
    "account/me",
    "account/storage",
    "bots/",
    "ladder/",
    "pins/",
    "tournaments/enter",
    "tournaments/leave",
    "tournaments/list",
    "workshop/open",
];

pub fn every_endpoint() -> BTreeSet<String> {
    endpoints().map(|(path, method)| format!("{method} {}", &path["/api/".len()..])).collect()
}

#[test]
fn the_table_has_every_endpoint() {
    let in_classes = super::classes::roles::TABLE.iter().map(|row| row.0);
    let listed = TABLE.iter().map(|row| row.0).chain(in_classes).map(str::to_owned);
    assert_eq!(listed.collect::<BTreeSet<_>>(), every_endpoint());
}

#[test]
fn each_endpoint_admits_those_it_should_on_a_private_site() {
    call_everything(&[]);
}

#[test]
fn each_endpoint_admits_those_it_should_on_a_public_site() {
    call_everything(&["--public"]);
}

fn call_everything(flags: &[&str]) {
    let server = Server::start(flags);
    let owner = server.user("owner");
    let banned = server.user("banned");
    // Not even an admin keeps a right through a ban.
    server.kob("user admin banned").succeeded();
    server.kob("user ban banned").succeeded();
    let fixtures = fixtures(&server, &owner);
    let open_to_guests = if flags.is_empty() { Anyone } else { Readers };
    let mut callers = [
        ("guest", server.guest()),
        ("banned", banned),
        ("stranger", server.user("stranger")),
        ("admin", server.admin("admin")),
        ("owner", owner),
    ];
    for &(endpoint, arguments, allowed) in TABLE {
        for (role, caller) in &mut callers {
            let reply = call(caller, endpoint, &filled(arguments, role, &fixtures));
            let expected = match (*role, allowed) {
                _ if allowed <= open_to_guests => 200,
                ("guest", _) => 401,
                ("banned", _) => 403,
                (_, Readers | Users) | ("owner", Owner) | ("admin", Admins) => 200,
                // These are looked for among the caller's own.
                _ if ["POST tokens/revoke", "POST sessions/end"].contains(&endpoint) => 404,
                _ => 403,
            };
            assert_eq!(reply.status, expected, "{endpoint} as {role}: {}", reply.text);
            if endpoint == "POST account/password" && expected == 200 {
                *caller = server.bearer(&reply.ok()["token"]);
            }
        }
    }
}

#[test]
fn an_admins_limited_token_reaches_their_bots_and_games_and_nothing_else() {
    let server = Server::start(&[]);
    let owner = server.admin("owner");
    let fixtures = fixtures(&server, &owner);
    let made = owner.post("/api/tokens/create", &[("name", "Editor"), ("scope", "bots")]).ok();
    let limited = server.bearer(&made["token"]);
    let tournament = limited.get("/api/tournaments/get?id=1").ok();
    assert!(!tournament.to_string().contains(&filled("key=$key", "", &fixtures)[0].1));
    for &(endpoint, arguments, allowed) in TABLE {
        let reply = call(&limited, endpoint, &filled(arguments, "limited", &fixtures));
        let path = endpoint.split_once(' ').unwrap().1;
        if allowed <= Readers || FOR_LIMITED_TOKENS.iter().any(|start| path.starts_with(start)) {
            assert_eq!(reply.status, 200, "{endpoint}: {}", reply.text);
        } else {
            assert!(
                reply.status == 403 && reply.text.contains("limited_token"),
                "{endpoint}: {reply:?}"
            );
        }
    }
}

pub fn filled<'a>(
    arguments: &'a str,
    role: &str,
    fixtures: &[(&str, String)],
) -> Vec<(&'a str, String)> {
    let fill = |value: &str| match value.strip_prefix('$') {
        Some("caller") => format!("new {role}"),
        Some(name) => fixtures.iter().find(|fixture| fixture.0 == name).unwrap().1.clone(),
        None => value.to_owned(),
    };
    let pairs = arguments.split('&').filter_map(|pair| pair.split_once('='));
    pairs.map(|(name, value)| (name, fill(value))).collect()
}

fn fixtures(server: &Server, owner: &Caller) -> Vec<(&'static str, String)> {
    let bystander = server.user("bystander");
    let socket = bystander.socket();
    socket.send(json!({ "type": "play", "opponent": "house:random" }));
    let game = socket.until("game");
    socket.ask("resign", &game);
    socket.until("end");
    socket.send(json!({ "type": "challenge" }));
    let tournament = Tournament::new(owner, &[("house", "random"), ("collects_code", "true")]);
    let played = Tournament::new(owner, &[("house", "random,flood"), ("format", "knockout")]);
    played.play(owner);
    server.login("owner", PASSWORD).ok();
    vec![
        ("session", owner.get("/api/sessions/list").ok()[1]["id"].to_string()),
        ("challenge", socket.until("challenge")["challenge"].as_str().unwrap().to_owned()),
        ("game", game["game"].to_string()),
        ("owner", owner.id.to_string()),
        ("bystander", bystander.id.to_string()),
        ("bot", owner.bot(FEEBLE).to_string()),
        ("token", owner.post("/api/tokens/create", &[("name", "First")]).ok()["id"].to_string()),
        ("tournament", tournament.id),
        ("played", played.id),
        ("key", tournament.key),
        ("password", PASSWORD.to_owned()),
        ("module", owner.module(EMPTY_MODULE)),
        ("code", FEEBLE.to_owned()),
        ("position", first_position()),
        ("deadline", from_now(3600)),
    ]
}

pub fn call(caller: &Caller, endpoint: &str, arguments: &[(&str, String)]) -> Reply {
    let (method, path) = endpoint.split_once(' ').unwrap();
    let path = format!("/api/{path}");
    let form = arguments.iter().map(|(name, value)| (*name, &**value));
    if endpoint == "POST account/avatar" {
        let mut png = Cursor::new(Vec::new());
        image::RgbImage::new(2, 2).write_to(&mut png, image::ImageFormat::Png).unwrap();
        return caller.upload(&path, png.get_ref());
    }
    if endpoint == "POST bots/module" {
        return caller.upload(&path, EMPTY_MODULE);
    }
    if endpoint == "POST classes/read_xlsx" {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        workbook.add_worksheet().write(0, 0, "pupil").unwrap();
        return caller
            .upload(&format!("{path}?id={}", arguments[0].1), &workbook.save_to_buffer().unwrap());
    }
    if method == "POST" {
        return caller.post(&path, &form.collect::<Vec<_>>());
    }
    let query = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(form).finish();
    caller.get(&format!("{path}?{query}"))
}
