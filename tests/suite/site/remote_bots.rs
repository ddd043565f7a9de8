//! Bots that play from their owners' computers.

use serde_json::{Value, json};

use super::{first_position, tournaments::Tournament};
use crate::support::{
    command::eventually,
    remote::{Connected, answer, speak_as},
    server::{Caller, Server},
    socket::{Socket, connect_to},
};

fn is_online(user: &Caller, bot: i64) -> bool {
    user.get(&format!("/api/bots/profile?id={bot}")).ok()["online"] == true
}

/// The user's own quick bot against another.
fn challenge(user: &Caller, opponent: i64) -> Socket {
    let socket = user.socket();
    let bot = user.bot("fn choose(game) { game.safe_moves().get(0) ?? UP }");
    socket.send(json!({ "type": "play", "opponent": opponent, "bot": bot, "walls": 0 }));
    socket
}

fn towards_the_middle(start: &Value) -> i64 {
    if start["seat"] == "A" { 0 } else { 2 }
}

#[test]
fn anyone_can_play_a_connected_bot_and_its_owner_can_field_it() {
    let server = Server::start(&[]);
    let [owner, stranger] = ["owner", "stranger"].map(|name| server.user(name));
    let mut connected = Connected::start(&owner, "house:flood");
    let bot = connected.bot;
    let listed = stranger.all("/api/bots/partners?");
    assert_eq!([&listed[0]["kind"], &listed[0]["online"]], [&json!("remote"), &json!(true)]);

    let socket = challenge(&stranger, bot);
    let end = socket.until("end");
    assert_eq!(end["reason"], "crash");
    connected.until_it_prints("against stranger / Bot, by a crash", 1);
    connected.until_it_prints(&format!("/games/{}", end["game"]), 2);
    let fielding = owner.socket();
    fielding.send(json!({ "type": "play", "opponent": "house:random", "bot": bot }));
    assert_eq!(fielding.until("end")["reason"], "crash");
    let sparring = [("id", &*bot.to_string()), ("position", &first_position())];
    assert!(stranger.post("/api/bots/spar", &sparring).ok()["direction"].is_number());

    owner
        .post("/api/ladder/enter", &[("bot", &bot.to_string())])
        .refused(409, "remote_not_allowed");
    owner.post("/api/bots/fork", &[("id", &bot.to_string())]).refused(409, "remote_not_allowed");
    connected.process.kill().unwrap();
    eventually("it to go offline", || (!is_online(&stranger, bot)).then_some(()));
    socket.send(json!({ "type": "play", "opponent": bot }));
    socket.refused("bot_offline");
}

#[test]
fn a_turn_has_no_seed_hands_memory_back_and_is_asked_again_of_a_new_socket() {
    let server = Server::start(&[]);
    let [owner, stranger] = ["owner", "stranger"].map(|name| server.user(name));
    let (first, bot) = speak_as(&owner, "Mine");
    let playing = challenge(&stranger, bot);
    let start = first.until("start");
    let turn = first.until("turn");
    assert_eq!(
        turn.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["id", "memory", "position", "type"]
    );
    first.send(json!({ "type": "move", "id": turn["id"], "direction": 7 }));
    first.refused("bad_message");
    first.send(json!({ "type": "move", "id": turn["id"], "direction": towards_the_middle(&start), "memory": "kept" }));
    let unanswered = first.until("turn");

    let (second, same_bot) = speak_as(&owner, "MINE");
    first.refused("replaced");
    let again = second.until("turn");
    assert_eq!(
        (same_bot, &again["position"], &again["memory"]),
        (bot, &unanswered["position"], &json!("kept"))
    );
    second.send(json!({ "type": "forfeit", "id": again["id"] }));
    assert_eq!(playing.until("end")["reason"], "bot_error");
    let end = second.until("end");
    assert_eq!([&end["result"], &end["turns"]], [&json!("loss"), &json!(1)]);
    answer(&second, &again, 0);
    second.refused("wrong_turn");
    assert!(is_online(&stranger, bot));
}

#[test]
fn a_slow_bot_and_an_absent_one_lose_on_time() {
    let server = Server::with_timings("remote_turn=600,remote_return=1,remote_poll=50");
    let [owner, stranger] = ["owner", "stranger"].map(|name| server.user(name));
    let (silent, bot) = speak_as(&owner, "Mine");
    assert_eq!(challenge(&stranger, bot).until("end")["reason"], "timeout");

    let tournament = Tournament::new(&stranger, &[("allows", "any"), ("house", "random")]);
    tournament.enter(&owner, bot).ok();
    drop(silent);
    let standings = tournament.play(&stranger).standings;
    assert_eq!(
        (standings[1].player.remote_bot().unwrap().0, standings[1].results.losses),
        (bot, 2)
    );
}

#[test]
fn a_tournament_takes_remote_bots_only_if_asked_and_silent_ones_hold_up_no_other_game() {
    let server = Server::with_timings("remote_turn=600000");
    let organiser = server.user("organiser");
    let tournament = Tournament::new(
        &organiser,
        &[("allows", "any"), ("house", "random,flood"), ("games_per_pairing", "4")],
    );
    let usual = Tournament::new(&organiser, &[("house", "random,flood")]);
    let silent = ["one", "two", "three"].map(|name| {
        let owner = server.user(name);
        let (socket, bot) = speak_as(&owner, "Silent");
        usual.enter(&owner, bot).refused(409, "remote_not_allowed");
        tournament.enter(&owner, bot).ok();
        socket
    });
    tournament.post(&organiser, "start", &[]).ok();
    silent[0].until("turn");
    usual.play(&organiser);
    eventually("the house bots' games", || {
        let standings = tournament.view(&organiser).standings;
        (standings.iter().map(|placing| placing.results.games()).sum::<i32>() == 8).then_some(())
    });
}

#[test]
fn connect_ends_when_its_token_is_revoked_or_its_bot_is_deleted_or_replaced() {
    let server = Server::with_timings("remote_heartbeat=200");
    let owner = server.user("owner");
    assert_eq!(connect_to(&server.guest(), "/ws/bot?title=Mine").err(), Some(401));
    let wrong_token = format!(
        "connect house:flood --title Mine --token wrong --server http://{}",
        server.address
    );
    server.folder.kob(&wrong_token).failed_in_one_line("the token is wrong or revoked");

    let mut first = Connected::start(&owner, "house:flood");
    let mut second = Connected::start(&owner, "house:flood");
    assert_eq!(first.exit_status(), Some(1));
    first.until_it_prints("connected again", 1);
    owner.post("/api/tokens/revoke", &[("id", &second.token["id"].to_string())]).ok();
    assert_eq!(second.exit_status(), Some(1));

    let mut third = Connected::start(&owner, "house:flood");
    owner.post("/api/bots/delete", &[("id", &third.bot.to_string())]).ok();
    assert_eq!(third.exit_status(), Some(1));
    assert_eq!(owner.get("/api/bots/list").ok()["total"], 0);
}

#[test]
fn a_bot_that_reconnects_stays_the_same_one_if_it_is_renamed_and_stays_deleted() {
    let server = Server::start(&[]);
    let owner = server.user("owner");
    let (_, bot) = speak_as(&owner, "Mine");
    let again = format!("Formerly&bot={bot}");
    assert_eq!(speak_as(&owner, &again).1, bot);
    owner.post("/api/bots/delete", &[("id", &bot.to_string())]).ok();
    assert!(connect_to(&owner, &format!("/ws/bot?title={again}")).is_err());
    assert_eq!(owner.get("/api/bots/list").ok()["total"], 0);
}

#[test]
fn those_that_are_offline_are_listed_last() {
    let server = Server::start(&[]);
    let [owner, stranger] = ["owner", "stranger"].map(|name| server.user(name));
    let (_socket, online) = speak_as(&owner, "Older");
    let (socket, offline) = speak_as(&owner, "Newer");
    drop(socket);
    eventually("it to go offline", || (!is_online(&stranger, offline)).then_some(()));
    let listed = stranger.all("/api/bots/partners?");
    assert_eq!([&listed[0]["id"], &listed[1]["id"]], [online, offline]);
}
