use std::{fs, os::unix::fs::PermissionsExt, thread, time::Duration};

use kob_rules::Seat;
use serde_json::json;

use crate::{
    site::{in_seat_order, opening, paired},
    support::{laps::lap, server::Server},
};

#[test]
fn sigterm_stops_matchmaking_and_lets_a_game_finish() {
    let mut server = Server::start(&[]);
    let one = server.user("one");
    let two = server.user("two");
    let late = server.user("late").socket();
    let [(blue, game), (red, reds)] = paired([&one, &two]);
    late.send(json!({ "type": "queue" }));
    late.until("queued");
    server.signal("-TERM");
    late.refused("shutting_down");
    late.send(json!({ "type": "play", "opponent": "house:random" }));
    late.refused("shutting_down");
    server.guest().get("/healthz").refused(503, "shutting_down");

    blue.steer(&game, 1, opening(&game));
    red.steer(&game, 1, opening(&reds));
    blue.until("turn");
    red.ask("resign", &game);
    assert_eq!(blue.until("end")["reason"], "resign");
    assert_eq!(server.exit_status(), Some(0));
    server.restart();
    assert_eq!((one.at(&server).rating() - two.at(&server).rating()).abs(), 324);
}

#[test]
fn a_game_that_outlasts_the_grace_is_aborted() {
    let mut server = Server::with_timings("shutdown_grace=1000");
    let sockets = ["one", "two"].map(|name| server.user(name).socket());
    sockets[0].send(json!({ "type": "challenge", "walls": 0 }));
    sockets[1]
        .send(json!({ "type": "accept", "challenge": sockets[0].until("challenge")["challenge"] }));
    let [(blue, game), (red, _)] = in_seat_order(sockets);
    server.signal("-TERM");
    // Each goes round its half of the board, at five turns a second, which would outlast the grace.
    let end = (1..).find_map(|turn| {
        thread::sleep(Duration::from_millis(200));
        blue.steer(&game, turn, lap(Seat::A, turn) as i64);
        red.steer(&game, turn, lap(Seat::B, turn) as i64);
        Some(blue.until_any(&["turn", "end"])).filter(|heard| heard["type"] == "end")
    });
    assert_eq!(end.unwrap()["reason"], "aborted");
    assert_eq!(server.exit_status(), Some(0));
}

#[test]
fn an_interrupt_tells_the_players_and_stops_at_once() {
    let mut server = Server::start(&[]);
    let [(blue, _), _red] = paired([&server.user("one"), &server.user("two")]);
    server.signal("-INT");
    assert_eq!(blue.until("end")["reason"], "aborted");
    assert_eq!(server.exit_status(), Some(0));
}

#[test]
fn a_stopped_site_is_whole_in_one_private_file() {
    let mut server = Server::start_on(None, &[], &[]);
    server.user("last");
    server.signal("-TERM");
    assert_eq!(server.exit_status(), Some(0));
    let file = server.folder.path("kob-data/kob.sqlite");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    fs::copy(file, server.folder.path("copy")).unwrap();
    assert!(server.kob("user list --database sqlite://copy").succeeded().contains("last"));
}
