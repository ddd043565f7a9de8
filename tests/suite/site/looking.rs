//! Nobody loses on time in a game that they could not see.

use serde_json::json;

use super::{in_seat_order, linked, opening};
use crate::support::{
    server::Server,
    socket::{Socket, connect},
};

#[test]
fn a_line_that_dies_too_late_in_a_turn_for_the_pings_to_show_it_gets_the_grace() {
    let server = Server::with_timings("turn_clock=1500,player_silence=60000,player_probe=500");
    let [dropped, other] = ["dropped", "other"].map(|name| server.user(name));
    let mut unread = connect(&dropped).unwrap();
    let queue = json!({ "type": "queue" });
    unread.send(queue.to_string().into()).unwrap();
    let others = other.socket();
    others.send(queue);
    let game = others.until("game");
    others.steer(&game, 1, opening(&game));
    assert_eq!(others.until_any(&["presence", "end"])["type"], "presence");

    let back = dropped.socket();
    let game = back.until("game");
    back.steer(&game, 1, opening(&game));
    assert_eq!(others.until("turn")["turn"], 1);
}

#[test]
fn a_link_waits_until_its_sender_is_looking_however_long_that_takes() {
    let server = Server::with_timings("ready_check=1,player_ping=50");
    let sender = Socket::of_page(&server.user("sender"), true);
    let friend = server.user("friend").socket();
    sender.send(json!({ "type": "challenge" }));
    let link = sender.until("challenge")["challenge"].take();
    sender.set_visible(false);
    sender.so_far();
    friend.send(json!({ "type": "accept", "challenge": link }));
    assert_eq!(friend.until_any(&["waiting", "game"])["on"], "opponent");
    sender.state_with(json!({ "state": "waiting", "on": "you", "challenge": link }));
    sender.set_visible(true);
    in_seat_order([sender, friend]);
}

#[test]
fn a_link_is_open_again_if_whoever_accepted_it_does_not_look() {
    let server = Server::with_timings("ready_check=300,player_ping=50");
    let sender = server.user("sender").socket();
    let friend = Socket::of_page(&server.user("friend"), false);
    sender.send(json!({ "type": "challenge" }));
    let link = sender.until("challenge")["challenge"].take();
    friend.send(json!({ "type": "accept", "challenge": link }));
    friend.refused("missed_game");
    assert_eq!(sender.until("challenge")["challenge"], link);
}

#[test]
fn a_match_that_is_not_answered_costs_nothing_and_the_other_is_back_in_the_queue() {
    let server = Server::with_timings("ready_check=1000,player_ping=100");
    let [absent, keen] = ["absent", "keen"].map(|name| server.user(name));
    let [hidden, looking] = [Socket::of_page(&absent, false), Socket::of_page(&keen, true)];
    hidden.send(json!({ "type": "queue" }));
    looking.send(json!({ "type": "queue" }));
    assert_eq!(hidden.until("waiting")["on"], "you");
    assert_eq!(looking.until("waiting")["on"], "opponent");

    hidden.refused("missed_game");
    hidden.state_with(json!({ "state": "idle" }));
    looking.state_with(json!({ "state": "queued" }));
    assert_eq!([absent.rating(), keen.rating()], [1500, 1500]);
}

#[test]
fn one_tab_that_is_looking_is_enough_and_a_bot_needs_nobody_to_look() {
    let server = Server::start(&[]);
    let [user, owner] = ["user", "owner"].map(|name| server.user(name));
    let [hidden, _looking] = [false, true].map(|is_visible| Socket::of_page(&user, is_visible));
    let owners = Socket::of_page(&owner, false);
    hidden.send(json!({ "type": "queue" }));
    owners.send(json!({ "type": "queue", "bot": owner.bot("fn choose(game) { UP }") }));
    in_seat_order([hidden, owners]);
}

#[test]
fn a_tab_that_is_hidden_in_a_game_gets_the_grace() {
    let server = Server::with_timings("player_ping=100,player_silence=1000");
    let pages = ["one", "two"].map(|name| Socket::of_page(&server.user(name), true));
    let [(blue, _), (red, _)] = linked(pages);
    blue.set_visible(false);
    let presence = red.until("presence");
    assert!(presence["away"]["a"].is_u64() && presence["away"]["b"].is_null(), "{presence}");
    blue.set_visible(true);
    assert!(red.until("presence")["away"]["a"].is_null());
}
