//! What other users may do with a bot that is shared, or on the ladder.

use serde_json::json;

use super::first_position;
use crate::support::server::{PASSWORD, STEADY, Server};

#[test]
fn a_shared_bot_can_be_read_and_forked_but_not_changed() {
    let server = Server::start(&["--public"]);
    let owner = server.user("owner");
    let reader = server.user("reader");
    let id = owner.bot(STEADY).to_string();
    let get = format!("/api/bots/get?id={id}");
    let this = [("id", &*id)];
    let share = |shared| [("id", &*id), ("shared", shared)];
    reader.post("/api/bots/fork", &this).refused(403, "not_your_bot");

    owner.post("/api/bots/share", &share("true")).ok();
    assert_eq!(reader.get(&get).ok()["code"], STEADY);
    server.guest().get(&get).refused(401, "sign_in_required");
    let copy = reader.post("/api/bots/fork", &this).ok();
    assert_eq!(
        json!([copy["owner"], copy["code"], copy["shared"]]),
        json!([reader.id, STEADY, false])
    );
    let form = [
        ("id", &*id),
        ("bot", &id),
        ("shared", "false"),
        ("title", "Mine"),
        ("code", "1"),
        ("base_version", "1"),
    ];
    for write in ["bots/update", "bots/delete", "bots/share", "ladder/enter", "ladder/leave"] {
        reader.post(&format!("/api/{write}"), &form).refused(403, "not_your_bot");
    }
    let socket = reader.socket();
    socket.send(json!({ "type": "queue", "bot": id.parse::<i64>().unwrap() }));
    socket.refused("not_your_bot");

    owner.post("/api/bots/share", &share("false")).ok();
    reader.get(&get).refused(403, "not_your_bot");
}

#[test]
fn partners_are_found_by_title_or_owner_and_a_search_is_plain_text() {
    let server = Server::start(&[]);
    let owner = server.user("Owner");
    let seeker = server.user("seeker");
    for (title, opening) in
        [("100% Snake", "bots/share"), ("蛇王", "ladder/enter"), ("Private", "ladder/leave")]
    {
        let bot = owner.post("/api/bots/create", &[("title", title), ("code", STEADY)]).ok();
        let id = bot["id"].to_string();
        owner
            .post(&format!("/api/{opening}"), &[("id", &id), ("bot", &id), ("shared", "true")])
            .ok();
    }
    let found =
        |search| seeker.get(&format!("/api/bots/partners?search={search}")).ok()["total"].take();
    assert_eq!(
        ["", "oWN", "snake", "%E8%9B%87", "%25", "_", "Private"].map(found),
        [2, 2, 1, 1, 1, 0, 0]
    );
    assert_eq!(owner.get("/api/bots/partners").ok()["total"], 0);
}

#[test]
fn a_private_bot_spars_from_the_ladder_and_gives_away_only_its_moves() {
    let server = Server::start(&[]);
    let owner = server.user("owner");
    let rival = server.user("rival");
    let code = r#"fn choose(game) {
        print("secret");
        this.secret = (this.secret ?? -1) + 1;
        if this.secret == 2 { throw "secret"; }
        this.secret
    }"#;
    let id = owner.bot(code).to_string();
    let position = first_position();
    let spar = |memory: &str| {
        rival.post("/api/bots/spar", &[("id", &id), ("position", &position), ("memory", memory)])
    };
    spar("").refused(403, "not_your_bot");
    owner.post("/api/ladder/enter", &[("bot", &id)]).ok();
    owner.save(&id, "fn choose(game) { LEFT }", 1);

    let mut memory = String::new();
    for expected in [json!([0, null]), json!([1, null]), json!([null, "bot_error"])] {
        let reply = spar(&memory);
        assert_eq!(json!([reply.ok()["direction"], reply.ok()["forfeit"]]), expected);
        assert!(!reply.text.contains("secret"));
        memory = reply.ok()["memory"].as_str().unwrap().to_owned();
    }
    spar(r#"{"secret":2}"#).refused(409, "partner_changed");
    rival.get(&format!("/api/bots/get?id={id}")).refused(403, "not_your_bot");

    let socket = rival.socket();
    socket.send(json!({ "type": "play", "opponent": id.parse::<i64>().unwrap() }));
    let red = socket.until("game")["players"]["b"].take();
    assert_eq!(json!([red["nickname"], red["bot"]["version"]]), json!(["owner", 1]));

    owner.post("/api/ladder/enter", &[("bot", &id)]).ok();
    spar(&memory).refused(409, "partner_changed");
    assert_eq!(spar("").ok()["direction"], 3);
}

#[test]
fn the_ladder_takes_three_bots_of_a_user_and_only_those_that_compile() {
    let server = Server::start(&[]);
    let owner = server.user("owner");
    let ladder =
        |what, bot: i64| owner.post(&format!("/api/ladder/{what}"), &[("bot", &bot.to_string())]);
    ladder("enter", owner.bot("fn")).refused(400, "bot_does_not_compile");
    let [first, second, third, fourth] = [(); 4].map(|()| owner.bot(STEADY));
    for bot in [first, second, third, third] {
        assert_eq!(ladder("enter", bot).ok()["ladder_version"], 1);
    }
    ladder("enter", fourth).refused(409, "ladder_full");
    ladder("leave", first).ok();
    ladder("enter", fourth).ok();
}

#[test]
fn a_rematch_needs_the_bot_to_be_shared_still_and_its_owner_to_be_there() {
    let server = Server::start(&[]);
    let owner = server.user("owner");
    let rival = server.user("rival");
    let bot = owner.bot(STEADY);
    let socket = rival.socket();
    let share = |shared| {
        owner.post("/api/bots/share", &[("id", &bot.to_string()), ("shared", shared)]).ok()
    };
    share("true");
    socket.send(json!({ "type": "play", "opponent": bot }));
    let game = socket.until("game");
    socket.ask("resign", &game);
    socket.until("end");

    share("false");
    socket.ask("rematch", &game);
    socket.refused("rematch_gone");
    share("true");
    owner.post("/api/account/delete", &[("password", PASSWORD)]).ok();
    socket.ask("rematch", &game);
    socket.refused("rematch_gone");
}
