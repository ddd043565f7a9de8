//! Runners come and go, and no game or bot is the worse for it.

use std::process::Command;

use serde_json::{Value, json};

use super::{SLOW_GAMES, bot_game, bot_that_lasts, stored};
use crate::{
    site::tournaments::Tournament,
    support::{
        cluster::{Cluster, until_overview_has},
        command::{Folder, after_games, eventually, json_lines},
        server::STEADY,
        service::{Service, signal},
    },
};

#[track_caller]
fn assert_is_as_played_with_no_fault(record: &Value, code: &str) {
    let folder = Folder::with(&[("b.rhai", code)]);
    folder.kob(&format!(
        "match b.rhai b.rhai --games 1 --walls 0 --seed {} --records r",
        record["seed"]
    ));
    let again = &json_lines(&folder.read("r"))[0];
    for field in ["map", "a_steps", "b_steps", "loser", "reason"] {
        assert_eq!(record[field], again[field], "{field}");
    }
}

#[test]
fn a_turn_whose_runner_is_killed_is_played_by_another() {
    let cluster = Cluster::with_timings(SLOW_GAMES);
    let node = cluster.node();
    let doomed = cluster.runner();
    let user = node.admin("author");
    let code = bot_that_lasts(40);
    let socket = bot_game(&user, &code);
    let game = socket.until("game");
    socket.until("turn");
    // Its sandbox is frozen, so the next turn stays in its hands.
    doomed.children().into_iter().for_each(|sandbox| signal("-STOP", sandbox));
    until_overview_has(&user, "running_turns", 1);
    let _heir = cluster.runner();
    until_overview_has(&user, "runner_cores", 2);
    drop(doomed);

    socket.until("end");
    assert!(node.log().contains("a runner fell silent"));
    assert_is_as_played_with_no_fault(&stored(&user, &game), &code);
}

#[test]
fn a_runner_that_is_told_to_stop_finishes_its_turn() {
    let cluster = Cluster::with_timings(SLOW_GAMES);
    let node = cluster.node();
    let mut leaving = cluster.runner();
    let user = node.admin("author");
    let code = bot_that_lasts(40);
    let socket = bot_game(&user, &code);
    let game = socket.until("game");
    socket.until("turn");
    let sandboxes = leaving.children();
    sandboxes.iter().for_each(|&sandbox| signal("-STOP", sandbox));
    until_overview_has(&user, "running_turns", 1);
    signal("-TERM", leaving.id());
    until_overview_has(&user, "runner_cores", 0);
    sandboxes.iter().for_each(|&sandbox| signal("-CONT", sandbox));
    assert_eq!(leaving.exit_status(), Some(0));

    let _next = cluster.runner();
    socket.until("end");
    assert!(!node.log().contains("a runner fell silent"));
    assert_is_as_played_with_no_fault(&stored(&user, &game), &code);
}

#[test]
fn a_runner_that_cannot_start_sandboxes_spoils_no_game() {
    let cluster = Cluster::new();
    let node = cluster.node();
    let _sound = cluster.runner();
    let broken = Service::kob(&["runner", "--nats", &cluster.url(), "--workers", "8"]);
    let broken = broken.once_it_logs("taking turns");
    let no_more_files = ["--nofile=3:3", "--pid", &broken.id().to_string()];
    assert!(Command::new("prlimit").args(no_more_files).status().unwrap().success());
    let user = node.admin("author");
    let code = bot_that_lasts(12);
    until_overview_has(&user, "runner_cores", 9);
    let socket = bot_game(&user, &code);
    let game = socket.until("game");
    socket.until("end");
    assert!(broken.log().contains("a worker failed"));
    assert_is_as_played_with_no_fault(&stored(&user, &game), &code);
}

#[test]
fn with_no_runner_games_wait_or_end_unrated_and_no_bot_is_blamed() {
    let cluster =
        Cluster::with_timings("turn_pace=200,runner_patience_game=1000,runner_patience_page=200");
    let node = cluster.node();
    let runner = cluster.runner();
    let _matchmaker = cluster.working_matchmaker();
    let users = [node.admin("one"), node.user("two")];
    let bots = users.each_ref().map(|user| user.bot(STEADY));
    let sockets = users.each_ref().map(|user| user.socket());
    sockets
        .iter()
        .zip(bots)
        .for_each(|(tab, bot)| tab.send(json!({ "type": "queue", "bot": bot })));
    let game = sockets[0].until("game");
    users[0].post("/api/ladder/enter", &[("bot", &bots[0].to_string())]).ok();
    drop(runner);

    for socket in &sockets {
        socket.refused("no_runner");
        let end = socket.until("end");
        let verdict = json!([end["reason"], end["loser"], end["ratings"], end["failures"]]);
        assert_eq!(verdict, json!(["aborted", null, null, { "a": null, "b": null }]));
    }
    assert_eq!(
        json!([game["rated"], users[0].rating(), users[1].rating()]),
        json!([true, 1500, 1500])
    );

    // What needs no answer from a bot goes on.
    let tournament = Tournament::new(&users[1], &[("house", "random")]);
    tournament.enter(&users[1], users[1].bot(STEADY)).ok();
    tournament.post(&users[1], "start", &[]).ok();
    sockets[1].send(json!({ "type": "play", "opponent": "house:random", "bot": bots[1] }));
    assert_eq!(sockets[1].until("waiting")["on"], "runner");

    let _runner = cluster.runner();
    sockets[1].until("turn");
    assert_eq!(tournament.finished(&users[1])["games_played"], 2);
    let games = after_games("the ladder to play", || {
        Some(users[0].all("/api/games/list?kind=ladder")).filter(|games| !games.is_empty())
    });
    assert!(games.iter().all(|game| game["reason"] == "crash"), "{games:?}");
}

#[test]
fn a_live_game_does_not_wait_for_a_ladder_turn() {
    let cluster = Cluster::new();
    let node = cluster.node();
    let _matchmaker = cluster.working_matchmaker();
    let user = node.user("author");
    user.post("/api/ladder/enter", &[("bot", &user.bot(STEADY).to_string())]).ok();
    let runner = cluster.runner();
    // The only worker's ladder turn never ends.
    let stuck = eventually("a ladder turn", || runner.children().pop());
    signal("-STOP", stuck);
    let socket = bot_game(&user, &bot_that_lasts(3));
    assert_ne!(socket.until("end")["reason"], "aborted");
    assert!(runner.children().contains(&stuck));
}
