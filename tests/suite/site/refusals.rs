//! What the socket refuses, and that a refusal touches nobody else.

use serde_json::json;
use tungstenite::Message;

use super::{BLUE_CRASH, opening, paired};
use crate::support::{
    server::{STEADY, Server},
    socket::Socket,
};

#[test]
fn the_socket_opens_only_for_those_allowed() {
    let server = Server::start(&[]);
    let public = Server::start(&["--public"]);
    let user = server.user("blue");
    assert_eq!(Socket::open(&server.guest()).err(), Some(401));
    assert_eq!(Socket::open(&user.with("origin", "http://other.example")).err(), Some(403));
    assert!(Socket::open(&user.with("origin", &format!("http://{}", server.address))).is_ok());

    let guest = public.guest().socket();
    for kind in ["queue", "play", "challenge"] {
        guest.send(json!({ "type": kind, "opponent": "house:random" }));
        guest.refused("sign_in_required");
    }
}

#[test]
fn only_a_players_first_valid_move_counts_and_it_stays_secret() {
    let server = Server::start(&["--public"]);
    let [(blue, game), (red, reds)] = paired([&server.user("one"), &server.user("two")]);
    let watcher = server.guest().socket();
    watcher.ask("watch", &game);
    assert!(watcher.until("game")["seat"].is_null());

    watcher.steer(&game, 1, BLUE_CRASH);
    watcher.refused("not_your_move");
    watcher.ask("resign", &game);
    watcher.refused("not_your_move");
    for (turn, direction, code) in [
        (1, 4, "bad_message"),
        (1, -1, "bad_message"),
        (0, BLUE_CRASH, "wrong_turn"),
        (2, BLUE_CRASH, "wrong_turn"),
    ] {
        blue.steer(&game, turn, direction);
        blue.refused(code);
    }
    blue.steer(&json!({ "game": 99 }), 1, BLUE_CRASH);
    blue.refused("game_not_live");
    blue.steer(&game, 1, opening(&game));
    blue.steer(&game, 1, BLUE_CRASH);
    blue.refused("already_moved");

    for other in [&red, &watcher] {
        assert_eq!(other.so_far(), [""; 0]);
        other.ask("watch", &game);
        let state = other.until("game");
        assert!(state["moved"].is_null() && state["record"] == game["record"], "{state}");
    }
    red.steer(&game, 1, opening(&reds));
    for socket in [&blue, &red, &watcher] {
        let turn = socket.until("turn");
        assert_eq!([&turn["a"], &turn["b"]], [opening(&game), opening(&reds)]);
    }
    blue.steer(&game, 1, BLUE_CRASH);
    blue.refused("wrong_turn");
}

#[test]
fn nobody_fields_a_bot_that_is_anothers_or_broken_or_plays_two_games() {
    let server = Server::with_timings("turn_pace=200");
    let user = server.user("blue");
    let theirs = server.user("other").bot(STEADY);
    let socket = user.socket();
    for (bot, code) in
        [(theirs, "not_your_bot"), (user.bot("fn"), "bot_does_not_compile"), (99, "not_found")]
    {
        for kind in ["queue", "play", "challenge"] {
            socket.send(json!({ "type": kind, "bot": bot, "opponent": "house:random" }));
            socket.refused(code);
        }
        socket.send(json!({ "type": "play", "opponent": bot }));
        socket.refused(code);
    }

    socket.send(
        json!({ "type": "play", "opponent": "house:random", "bot": user.bot(STEADY), "walls": 0 }),
    );
    let game = socket.until("game");
    let other_tab = user.socket();
    for kind in ["queue", "play", "challenge"] {
        other_tab.send(json!({ "type": kind, "opponent": "house:random" }));
        other_tab.refused("already_playing");
    }
    socket.steer(&game, 1, 0);
    assert!(
        ["not_your_move", "wrong_turn"].contains(&socket.until("error")["code"].as_str().unwrap())
    );
}

#[test]
fn bad_input_costs_only_the_client_that_sent_it() {
    let server = Server::start(&[]);
    let [(blue, game), (red, reds)] = paired([&server.user("one"), &server.user("two")]);
    let rude = server.user("rude");

    let socket = rude.socket();
    let texts = [
        "",
        "{",
        "[]",
        r#"{"type":"dance"}"#,
        r#"{"type":"move"}"#,
        r#"{"type":"challenge","walls":3}"#,
    ];
    for frame in texts
        .map(Message::text)
        .into_iter()
        .chain([Message::binary(vec![1]), Message::text("[".repeat(4000))])
    {
        socket.send_frame(frame);
        socket.refused("bad_message");
    }
    socket.send(json!({ "type": "ping", "unknown": "is ignored" }));
    socket.until("pong");

    socket.send_frame(Message::text("a".repeat(100_000)));
    socket.closed();
    let socket = rude.socket();
    (0..2000).for_each(|_| socket.send(json!({ "type": "ping" })));
    assert!(socket.closed().len() < 1000);

    blue.steer(&game, 1, opening(&game));
    red.steer(&game, 1, opening(&reds));
    assert_eq!(blue.until("turn"), red.until("turn"));
}
