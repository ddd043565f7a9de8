//! A bot's history and pinned positions.

use serde_json::json;

use super::first_position;
use crate::support::server::{STEADY, Server};

#[test]
fn every_save_of_changed_code_is_a_version_that_only_the_owner_reads() {
    let server = Server::start(&[]);
    let owner = server.user("owner");
    let stranger = server.user("stranger");
    let id = owner.bot("// secret\nfn").to_string();
    for (code, base) in [(STEADY, 1), (STEADY, 2)] {
        owner.save(&id, code, base);
    }
    owner.post("/api/bots/share", &[("id", &id), ("shared", "true")]).ok();

    let history = owner.get(&format!("/api/bots/versions?id={id}")).ok();
    let listed = history["items"].as_array().unwrap().iter();
    let listed: Vec<_> = listed.map(|item| json!([item["version"], item["compiles"]])).collect();
    assert_eq!(listed, [json!([2, true]), json!([1, false])]);
    let first = format!("/api/bots/version?id={id}&version=1");
    assert_eq!(owner.get(&first).ok()["code"], "// secret\nfn");
    owner.get(&format!("/api/bots/version?id={id}&version=3")).refused(404, "not_found");

    for read in
        ["bots/version?version=1&id", "bots/versions?id", "workshop/open?id", "pins/list?bot"]
    {
        stranger.get(&format!("/api/{read}={id}")).refused(403, "not_your_bot");
        server.guest().get(&format!("/api/{read}={id}")).refused(401, "sign_in_required");
    }
}

#[test]
fn a_pin_is_checked_kept_and_removed() {
    let server = Server::start(&[]);
    let owner = server.user("owner");
    let stranger = server.user("stranger");
    let bot = owner.bot(STEADY).to_string();
    let position = first_position();
    let usual = [
        ("bot", &*bot),
        ("position", &position),
        ("accepted", "101"),
        ("seed", "7"),
        ("name", " 角 "),
        ("memory", r#"{"n":1}"#),
    ];
    let pin_with = |field, value| {
        let form = usual.map(|pair| if pair.0 == field { (field, value) } else { pair });
        owner.post("/api/pins/create", &form)
    };
    let long = "x".repeat(101);
    let faults = [
        ("position", "0101", "bad_position"),
        ("accepted", "", "no_accepted_move"),
        ("accepted", "04", "no_accepted_move"),
        ("memory", "[1]", "bad_memory"),
        ("name", &long, "pin_name_length"),
    ];
    for (field, value, code) in faults {
        assert_eq!(pin_with(field, value).refused(400, code).as_deref(), Some(field));
    }
    stranger.post("/api/pins/create", &usual).refused(403, "not_your_bot");

    let pin = pin_with("", "").ok();
    assert_eq!(
        json!([pin["name"], pin["accepted"], pin["seed"], pin["position"]]),
        json!(["角", [0, 1], 7, position])
    );
    assert_eq!(owner.get(&format!("/api/pins/list?bot={bot}")).ok(), json!([pin]));
    (1..50).for_each(|_| _ = pin_with("", "").ok());
    pin_with("", "").refused(409, "too_many_pins");

    let id = pin["id"].to_string();
    let theirs = stranger.bot(STEADY).to_string();
    stranger.post("/api/pins/delete", &[("bot", &theirs), ("id", &id)]).refused(404, "not_found");
    owner.post("/api/pins/delete", &[("bot", &bot), ("id", &id)]).ok();
    pin_with("", "").ok();
    owner.post("/api/bots/delete", &[("id", &bot)]).ok();
}

#[test]
fn each_user_has_a_key_of_their_own_for_drafts_and_keeps_it() {
    let mut server = Server::start(&[]);
    let users = [server.user("first"), server.user("second")];
    let keys = |server: &Server| {
        users
            .each_ref()
            .map(|user| user.at(server).get("/api/workshop/open").ok()["draft_key"].take())
    };
    let before = keys(&server);
    server.restart();
    assert_ne!(before[0], before[1]);
    assert_eq!(before, keys(&server));
}
