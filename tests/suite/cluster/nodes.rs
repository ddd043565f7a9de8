//! Two web nodes are one site.

use std::{io::Cursor, thread, time::Duration};

use serde_json::{Value, json};

use super::stored;
use crate::{
    site::{in_seat_order, opening, paired},
    support::cluster::{Cluster, until_overview_has},
};

#[test]
fn players_and_watchers_on_any_node_share_a_game_and_may_come_back_to_another() {
    let cluster = Cluster::with_timings("player_ping=250,player_silence=1500");
    let nodes = [cluster.node(), cluster.node()];
    let _matchmaker = cluster.working_matchmaker();
    let users = [nodes[0].user("one"), nodes[1].user("two")];
    let [(blue, game), (red, reds_game)] = paired(users.each_ref());
    let watcher = nodes[0].user("watcher");
    let watchers = nodes.each_ref().map(|node| {
        assert_eq!(watcher.at(node).get("/api/games/live").ok()["items"][0]["id"], game["game"]);
        let socket = watcher.at(node).socket();
        socket.ask("resign", &game);
        socket.refused("not_your_move");
        socket.ask("watch", &game);
        assert_eq!(socket.until("game")["seat"], Value::Null);
        socket
    });

    // Longer than a player may be silent, so the far one's pongs must be reaching the table.
    thread::sleep(Duration::from_secs(2));
    blue.steer(&game, 1, opening(&game));
    red.steer(&game, 1, opening(&reds_game));
    for socket in watchers.iter().chain([&blue, &red]) {
        let heard = socket.through("turn");
        assert_eq!(json!([heard.len(), heard[0]["a"]]), json!([1, opening(&game)]), "{heard:?}");
    }

    drop((blue, red));
    let swapped = [users[0].at(&nodes[1]), users[1].at(&nodes[0])];
    let [(blue, again), (red, _)] = in_seat_order(swapped.each_ref().map(|user| user.socket()));
    assert_eq!(json!([again["game"], again["turn"]]), json!([game["game"], 2]));
    for socket in [&blue, &red] {
        socket.send(json!({ "type": "play", "opponent": "house:random" }));
        socket.refused("already_playing");
    }
    red.ask("resign", &game);
    for socket in watchers.iter().chain([&blue, &red]) {
        assert_eq!(socket.until("end")["ratings"]["b"], json!({ "before": 1500, "after": 1338 }));
    }
    assert_eq!(stored(&watcher, &game)["loser"], "B");

    blue.ask("rematch", &game);
    assert_eq!(red.until("rematch")["seat"], "A");
    red.ask("rematch", &game);
    assert_eq!([blue.until("game")["seat"].take(), red.until("game")["seat"].take()], ["B", "A"]);
}

#[test]
fn of_requests_that_reach_both_nodes_at_once_only_one_seats_a_user() {
    let cluster = Cluster::new();
    let nodes = [cluster.node(), cluster.node()];
    let _runner = cluster.runner();
    let user = nodes[0].admin("eager");
    let sockets = nodes.each_ref().map(|node| user.at(node).socket());
    for _ in 0..5 {
        sockets.iter().for_each(|tab| tab.send(json!({ "type": "play", "opponent": "house:dfs" })));
        let mut heard = sockets.each_ref().map(|tab| tab.through_any(&["game", "error"]));
        for (tab, heard) in sockets.iter().zip(&mut heard) {
            if heard.last().unwrap()["type"] == "error" {
                heard.extend(tab.through("game"));
            } else {
                tab.send(json!({ "type": "ping" }));
                heard.extend(tab.through_any(&["pong", "error"]));
            }
        }
        let of_type = |kind| heard.iter().flatten().filter(move |message| message["type"] == kind);
        assert_eq!(
            of_type("error").map(|error| &error["code"]).collect::<Vec<_>>(),
            ["already_playing"]
        );
        let games: Vec<_> = of_type("game").collect();
        assert_eq!(games[0]["game"], games[1]["game"]);
        sockets[0].ask("resign", games[0]);
        sockets.iter().for_each(|tab| _ = tab.until("end"));
    }
    assert_eq!(user.get("/api/games/list").ok()["total"], 5);
}

#[test]
fn a_challenge_outlives_its_node_and_needs_no_matchmaker() {
    let cluster = Cluster::new();
    let [mut first, second, third] = [(); 3].map(|()| cluster.node());
    let sender = first.user("sender");
    let socket = sender.socket();
    socket.send(json!({ "type": "challenge" }));
    let link = socket.until("challenge")["challenge"].take();
    first.kill();

    let back = sender.at(&second).socket();
    assert_eq!(back.until("challenge")["challenge"], link);
    let admitted =
        second.guest().post("/api/account/guest", &[("challenge", link.as_str().unwrap())]);
    let cookie = admitted.header("set-cookie").split(';').next().unwrap();
    let guest = third.guest().with("cookie", cookie).socket();
    guest.send(json!({ "type": "accept", "challenge": link }));
    let [(_, blue), (_, red)] = in_seat_order([back, guest]);
    assert_eq!(json!([blue["game"], blue["away"]]), json!([red["game"], { "a": null, "b": null }]));
}

#[test]
fn a_place_in_the_queue_lasts_while_any_node_has_a_tab() {
    let cluster = Cluster::with_timings("range_step=500,reaper_patience=1000");
    let mut nodes = [cluster.node(), cluster.node()];
    let _matchmaker = cluster.working_matchmaker();
    let admin = nodes[0].admin("admin");
    let user = nodes[0].user("user");
    let [near, far] = nodes.each_ref().map(|node| user.at(node).socket());
    near.send(json!({ "type": "queue" }));
    far.until("queued");
    far.send(json!({ "type": "leave_queue" }));
    near.until("idle");
    far.until("idle");

    near.send(json!({ "type": "queue" }));
    near.until("queued");
    drop(near);
    until_overview_has(&admin, "sockets", 1);
    while far.until("queued")["range"].as_u64() < Some(40) {}

    // Nobody is left to say that this tab has gone, and still it gets no game.
    nodes[1].kill();
    let [(_, game), _] = paired([&admin, &nodes[0].user("other")]);
    assert!(["a", "b"].iter().all(|seat| game["players"][seat]["user"] != user.id));
}

#[test]
fn an_avatar_and_a_ban_reach_every_node() {
    let cluster = Cluster::new();
    let nodes = [cluster.node(), cluster.node()];
    let admin = nodes[0].admin("admin");
    let user = nodes[0].user("user");
    let mut picture = Cursor::new(Vec::new());
    image::RgbImage::new(8, 8).write_to(&mut picture, image::ImageFormat::Png).unwrap();
    let avatar = |node| admin.at(node).get(&format!("/api/account/avatar?id={}", user.id)).bytes;
    let pattern = avatar(&nodes[1]);
    user.upload("/api/account/avatar", picture.get_ref()).ok();
    assert!(avatar(&nodes[1]) == avatar(&nodes[0]) && avatar(&nodes[1]) != pattern);

    let elsewhere = user.at(&nodes[1]);
    let socket = elsewhere.socket();
    socket.send(json!({ "type": "challenge" }));
    let link = socket.until("challenge")["challenge"].take();
    admin.post("/api/admin/ban", &[("id", &user.id.to_string()), ("banned", "true")]).ok();
    socket.closed();
    elsewhere.get("/api/account/me").refused(403, "banned");
    let taker = admin.at(&nodes[1]).socket();
    taker.send(json!({ "type": "accept", "challenge": link }));
    taker.refused("challenge_gone");
}
