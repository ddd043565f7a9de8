//! A matchmaker, a node, NATS or PostgreSQL fails. The runners' faults are in `runners`.

use std::{
    collections::HashMap,
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use super::{SLOW_GAMES, bot_that_lasts, hosted_by, stored};
use crate::{
    site::{linked, opening, paired, tournaments::Tournament},
    support::{
        cluster::{Cluster, WORKING},
        command::eventually,
        server::{STEADY, Server},
        service::{Service, signal},
        socket::Socket,
    },
};

/// Timings by which a player who is cut off soon runs out of time.
const IMPATIENT: &str = "turn_clock=3000,player_ping=250,player_silence=1000,grace=2000";

#[track_caller]
fn hears_it_was_aborted(socket: &Socket, game: &Value) {
    let end = socket.until("end");
    assert_eq!(
        json!([end["game"], end["reason"], end["ratings"]]),
        json!([game["game"], "aborted", null])
    );
}

/// `fail` is the signal that the working matchmaker gets.
fn the_second_matchmaker_takes_over(fail: &str) {
    let cluster = Cluster::new();
    let nodes = [cluster.node(), cluster.node()];
    let _runner = cluster.runner();
    let first = cluster.working_matchmaker();
    let second = cluster.matchmaker().once_it_logs("standing by");
    let users: Vec<_> =
        (0..8).map(|number| nodes[number % 2].user(&format!("user{number}"))).collect();
    let sockets: Vec<_> = users.iter().map(|user| user.socket()).collect();
    let tournament =
        Tournament::new(&users[0], &[("house", "random,flood"), ("games_per_pairing", "6")]);
    tournament.enter(&users[0], users[0].bot(STEADY)).ok();
    tournament.post(&users[0], "start", &[]).ok();
    assert!(!second.log().contains(WORKING));

    sockets[..3].iter().for_each(|socket| socket.send(json!({ "type": "queue" })));
    signal(fail, first.id());
    let failed_at = Instant::now();
    sockets[3..].iter().for_each(|socket| socket.send(json!({ "type": "queue" })));
    let mut players = HashMap::<_, u32>::new();
    for socket in &sockets {
        *players.entry(socket.until("game")["game"].to_string()).or_default() += 1;
    }
    println!("all were paired {:.1?} after kill {fail}", failed_at.elapsed());
    // If it was only frozen, it now wakes believing that it leads.
    signal("-CONT", first.id());
    assert_eq!(players.into_values().collect::<Vec<_>>(), [2; 4]);

    assert_eq!(tournament.finished(&users[0])["games_played"], 18);
    assert_eq!(users[0].get("/api/games/list?kind=tournament").ok()["total"], 18);
    for socket in &sockets {
        assert!(socket.so_far().iter().all(|message| message["type"] != "game"));
    }
    assert!(second.log().contains(WORKING));
}

#[test]
fn the_working_matchmaker_is_killed() {
    the_second_matchmaker_takes_over("-KILL");
}

#[test]
fn the_working_matchmaker_freezes() {
    the_second_matchmaker_takes_over("-STOP");
}

#[test]
fn a_matchmaker_that_alone_loses_nats_gives_up_the_lead() {
    let mut cluster = Cluster::new();
    let (doomed_nats, url) = cluster.second_nats();
    let first = Service::kob(&["matchmaker", "--nats", &url, "--database", &cluster.database]);
    let _first = first.once_it_logs(WORKING);
    let node = cluster.node();
    let _second = cluster.matchmaker().once_it_logs("standing by");
    drop(doomed_nats);
    paired([&node.user("one"), &node.user("two")]);
}

#[test]
fn a_place_in_the_queue_does_not_outlast_its_node() {
    let cluster = Cluster::new();
    let mut doomed = cluster.node();
    let spared = cluster.node();
    let user = doomed.user("user");
    let socket = user.socket();
    socket.send(json!({ "type": "queue" }));
    socket.until("queued");
    doomed.kill();
    eventually("the place to go", || {
        spared.log().contains("a wait whose sockets are gone").then_some(())
    });
    let back = user.at(&spared).socket();
    back.send(json!({ "type": "ping" }));
    assert_eq!(back.through("pong").len(), 1);
}

#[test]
fn a_web_node_is_killed() {
    let cluster = Cluster::with_timings(SLOW_GAMES);
    let mut doomed = cluster.node();
    let spared = cluster.node();
    let _runner = cluster.runner();
    let [near, visitor] = ["near", "visitor"].map(|name| doomed.user(name));
    let [far, host, watcher] = ["far", "host", "watcher"].map(|name| spared.user(name));
    let [_, (far_socket, moved)] = hosted_by(&near, &far);
    let [(host_socket, kept), _] = hosted_by(&host, &visitor);
    let watching = watcher.socket();
    watching.ask("watch", &moved);
    watching.until("game");
    doomed.kill();
    let killed_at = Instant::now();

    let visitor_socket = visitor.at(&spared).socket();
    assert_eq!(visitor_socket.until("game")["game"], kept["game"]);
    let heard = far_socket.through("game");
    println!("its game went on {:.1?} after the kill", killed_at.elapsed());
    let last_shown = heard.iter().rfind(|message| message["type"] == "turn");
    let last_shown = last_shown.map_or(0, |turn| turn["turn"].as_u64().unwrap());
    assert!(heard.last().unwrap()["turn"].as_u64() > Some(last_shown), "{heard:?}");

    let near_socket = near.at(&spared).socket();
    assert_eq!(near_socket.until("game")["game"], moved["game"]);
    for socket in [&far_socket, &near_socket, &watching, &host_socket, &visitor_socket] {
        assert_eq!(socket.until("end")["reason"], "crash");
    }
    assert_eq!(stored(&watcher, &moved)["reason"], "crash");
}

#[test]
fn a_node_that_was_taken_for_dead_changes_nothing_when_it_wakes_and_follows_the_new_host() {
    let cluster = Cluster::new();
    let frozen = cluster.node();
    let other = cluster.node();
    let [far, near] = [other.user("far"), frozen.user("near")];
    let [(blue, game), (red, _)] = linked([far.socket(), near.socket()]);
    let is_far_blue = game["players"]["a"]["user"] == far.id;
    let (far_socket, near_socket) = if is_far_blue { (blue, red) } else { (red, blue) };
    frozen.signal("-STOP");
    assert_eq!(far_socket.until("game")["game"], game["game"]);
    far_socket.ask("resign", &game);
    let result = far_socket.until("end");

    near_socket.ask("resign", &game);
    frozen.signal("-CONT");
    // If the node learns of its fate before it reads the resignation, it refuses that first.
    let mut last = near_socket.until_any(&["end", "error"]);
    if last["code"] == "game_not_live" {
        last = near_socket.until("end");
    }
    assert_eq!(result["loser"], if is_far_blue { "A" } else { "B" });
    assert_eq!(last["loser"], result["loser"], "{last}");
    assert_eq!(stored(&far, &game)["loser"], result["loser"]);
}

#[test]
fn a_node_that_is_stopped_hands_its_games_over_at_once() {
    let cluster = Cluster::with_timings("reaper_patience=600000,shutdown_grace=0");
    let [mut stopping, other] = [cluster.node(), cluster.node()];
    let [far, near] = [other.user("far"), stopping.user("near")];
    let [(blue, game), (red, _)] = linked([far.socket(), near.socket()]);
    let far_socket = if game["players"]["a"]["user"] == far.id { blue } else { red };
    stopping.signal("-TERM");
    assert_eq!(stopping.exit_status(), Some(0));
    let resumed = far_socket.until("game");
    let near_socket = near.at(&other).socket();
    let nears = near_socket.until("game");
    far_socket.steer(&game, 1, opening(&resumed));
    near_socket.steer(&game, 1, opening(&nears));
    assert_eq!(far_socket.until("turn")["game"], game["game"]);
}

#[test]
fn nats_is_restarted() {
    let mut cluster = Cluster::with_timings(SLOW_GAMES);
    let nodes = [cluster.node(), cluster.node()];
    let _runner = cluster.runner();
    let _matchmaker = cluster.working_matchmaker();
    let users = [nodes[0].admin("one"), nodes[1].user("two")];
    let tournament =
        Tournament::new(&users[0], &[("house", "random,flood"), ("games_per_pairing", "10")]);
    tournament.enter(&users[0], users[0].bot(STEADY)).ok();
    let sockets = users.each_ref().map(|user| (user.socket(), user.bot(&bot_that_lasts(25))));
    tournament.post(&users[0], "start", &[]).ok();
    sockets.iter().for_each(|(socket, bot)| socket.send(json!({ "type": "queue", "bot": bot })));
    let games = sockets.each_ref().map(|(socket, _)| socket.until("game"));

    cluster.kill_nats();
    nodes[0].await_health(503);
    // Long enough for the relay between the nodes to break.
    thread::sleep(Duration::from_millis(2500));
    cluster.start_nats();
    nodes.iter().for_each(|node| node.await_health(200));

    // Each builds the record as a page does: from the last `game`, and every `turn` after it.
    for ((socket, _), game) in sockets.iter().zip(&games) {
        let mut steps = game["record"]["a_steps"].as_str().unwrap().to_owned();
        for message in socket.through("end") {
            match message["type"].as_str().unwrap() {
                "game" => steps = message["record"]["a_steps"].as_str().unwrap().to_owned(),
                "turn" => steps += &message["a"].to_string(),
                "end" => assert!(message["ratings"].is_object(), "{message}"),
                _ => {}
            }
        }
        assert_eq!(stored(&users[0], game)["a_steps"], steps);
    }
    assert_eq!(tournament.finished(&users[0])["games_played"], 30);
    assert_eq!(users[0].get("/api/games/list").ok()["total"], 31);
    let ranked = users[0].all("/api/rankings/players?");
    assert!(ranked.iter().all(|player| player["games"] == 1), "{ranked:?}");
    paired([&nodes[0].user("three"), &nodes[1].user("four")]);
}

#[test]
fn a_player_whom_nats_cut_off_does_not_lose_on_time() {
    let mut cluster = Cluster::with_timings(IMPATIENT);
    let nodes = [cluster.node(), cluster.node()];
    let _matchmaker = cluster.working_matchmaker();
    let users = [nodes[0].user("one"), nodes[1].user("two")];
    let players = paired(users.each_ref());
    cluster.kill_nats();
    for (socket, game) in &players {
        hears_it_was_aborted(socket, game);
    }
    assert_eq!(users.each_ref().map(|user| user.rating()), [1500; 2]);
}

#[test]
fn a_player_whose_node_alone_loses_nats_does_not_lose_on_time() {
    let mut cluster = Cluster::with_timings(IMPATIENT);
    let (doomed_nats, url) = cluster.second_nats();
    let far = Server::start_on(Some(cluster.database.clone()), &[], &["--nats", &url]);
    let near = cluster.node();
    let _runner = cluster.runner();
    let host = near.user("host");
    let guest = far.user("guest");
    let sender = guest.socket();
    let taker = host.socket();
    // The table is where the challenge is taken, if its sender is connected there.
    let beside_the_host = guest.at(&near).socket();
    sender.send(json!({ "type": "challenge" }));
    let link = beside_the_host.until("challenge")["challenge"].take();
    taker.send(json!({ "type": "accept", "challenge": link, "bot": host.bot(STEADY) }));
    let game = sender.until("game");
    drop((beside_the_host, doomed_nats));
    hears_it_was_aborted(&taker, &game);
}

#[test]
fn postgresql_is_restarted_and_no_node_is_taken_for_dead() {
    let cluster = Cluster::with_timings("turn_pace=100,reaper_patience=4000");
    let nodes = [cluster.node(), cluster.node()];
    let _runner = cluster.runner();
    let _matchmaker = cluster.working_matchmaker();
    let user = nodes[0].user("author");
    let [(near, game), _far] = hosted_by(&user, &nodes[1].user("far"));
    let postgres = cluster.postgres.as_ref().unwrap();
    postgres.stop();
    postgres.start();
    assert_eq!(near.until("end")["reason"], "crash");
    assert_eq!(stored(&user, &game)["reason"], "crash");
    paired([&nodes[0].user("three"), &nodes[1].user("four")]);
}
