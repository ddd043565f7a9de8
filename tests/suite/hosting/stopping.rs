use std::{fs, os::unix::fs::PermissionsExt};

use serde_json::json;

use crate::{
    site::{opening, paired},
    support::server::Server,
};

#[test]
fn sigterm_stops_matchmaking_and_lets_a_game_finish() {
    let mut server = Server::with_timings("shutdown_grace=30000");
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
fn whoever_waits_for_the_runner_is_told_why_and_every_socket_is_closed_properly() {
    let mut server = Server::start(&["--bot-games", "1"]);
    let [playing, waiting] = ["playing", "waiting"].map(|name| server.user(name).socket());
    playing.send(json!({ "type": "play", "opponent": "house:random" }));
    playing.until("game");
    waiting.send(json!({ "type": "play", "opponent": "house:random" }));
    waiting.until("waiting");
    server.signal("-TERM");
    waiting.until("idle");
    waiting.refused("shutting_down");
    for socket in [playing, waiting] {
        socket.closed();
        assert_eq!(socket.close_code(), Some(1001));
    }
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
