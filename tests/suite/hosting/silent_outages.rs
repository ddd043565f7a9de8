//! The path to PostgreSQL or NATS stops carrying anything, and no connection is closed.

use std::thread;

use serde_json::json;

use crate::{
    site::{
        ladder::{FEEBLE, until_the_ladder_rests},
        paired,
        tournaments::Tournament,
    },
    support::{
        cluster::{Cluster, WORKING},
        command::eventually,
        postgres::Postgres,
        relay::{Relay, WRITE_LOCK},
        server::{Caller, Reply, STEADY, Server, timings},
        service::Service,
    },
};

const SHORT_DEADLINES: &str =
    "database_connect=1500,database_query=3000,lobby_timeout=3000,nats_ping=500";

fn server_on(database: &str, flags: &[&str]) -> Server {
    let timings = timings(SHORT_DEADLINES);
    Server::start_on(Some(database.to_owned()), &[], &[&["--timings", &timings], flags].concat())
}

fn service(line: &[&str]) -> Service {
    Service::kob(&[line, &["--timings", &timings(SHORT_DEADLINES)]].concat())
}

fn save(user: &Caller) -> Reply {
    user.post("/api/bots/create", &[("title", "Bot"), ("code", STEADY)])
}

#[track_caller]
fn until_it_saves(user: &Caller) {
    eventually("a save to work", || (save(user).status == 200).then_some(()));
}

/// Many at once, so that they would fill every pool and queue.
fn all_are_refused(user: &Caller) {
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| save(user).refused(503, "database_unavailable"));
            scope.spawn(|| user.get("/api/bots/list").refused(503, "database_unavailable"));
            scope.spawn(|| assert_eq!(user.get("/rankings").status, 503));
            scope.spawn(|| assert_eq!(user.get("/healthz").status, 503));
        }
    });
}

fn play_a_rated_game(users: [&Caller; 2]) {
    let [(blue, game), _red] = paired(users);
    blue.ask("resign", &game);
    assert!(blue.until("end")["ratings"].is_object());
}

#[test]
fn a_server_answers_while_postgresql_is_silent_and_then_writes_again() {
    let postgres = Postgres::new();
    let relay = Relay::to(&postgres.database());
    let server = server_on(&relay.url, &[]);
    let users = [server.user("one"), server.user("two")];
    let socket = users[0].socket();

    for moment in [WRITE_LOCK, "COMMIT"] {
        relay.cut_after(moment);
        save(&users[0]).refused(503, "database_unavailable");
        all_are_refused(&users[0]);
        socket.send(json!({ "type": "queue" }));
        socket.refused("database_unavailable");
        relay.mend();
        until_it_saves(&users[0]);
        server.await_health(200);
    }
    drop(socket);
    play_a_rated_game(users.each_ref());
}

#[test]
fn a_server_gets_in_after_a_power_cut_and_one_that_was_only_cut_off_gives_way() {
    let postgres = Postgres::new();
    let database = postgres.database();
    let relay = Relay::to(&database);
    let mut first = server_on(&relay.url, &[]);
    let user = first.user("one");
    relay.cut_after(WRITE_LOCK);
    thread::scope(|scope| {
        scope.spawn(|| save(&user).refused(503, "database_unavailable"));
        // To PostgreSQL, this is just what a power cut looks like.
        let second = server_on(&database, &[]);
        until_it_saves(&user.at(&second));

        relay.mend();
        // It is refused, unless the server has stopped already.
        let late = user.try_post("/api/bots/create", &[("title", "Late"), ("code", STEADY)]);
        assert!(late.is_none_or(|reply| reply.status == 503));
        assert_eq!(first.exit_status(), Some(1));
        assert!(first.log().contains("another server took the database"));
        assert_eq!(user.at(&second).get("/api/bots/list").ok()["total"], 1);
    });
}

#[test]
fn health_fails_when_postgresql_takes_reads_but_no_writes() {
    let postgres = Postgres::new();
    let database = postgres.database();
    let server = server_on(&database, &[]);
    let user = server.user("one");
    let name = database.rsplit('/').next().unwrap();
    server.execute_sql(&format!("ALTER DATABASE {name} SET default_transaction_read_only = on"));
    postgres.stop();
    postgres.start();
    eventually("reads", || (user.get("/api/bots/list").status == 200).then_some(()));
    save(&user).refused(503, "database_unavailable");
    server.await_health(503);
}

#[test]
fn a_result_whose_reply_is_lost_is_stored_and_rated_once() {
    let postgres = Postgres::new();
    let relay = Relay::to(&postgres.database());
    let server = Server::start_on(
        Some(relay.url.clone()),
        &[],
        &["--timings", &timings("result_patience=10000")],
    );
    let users = [server.admin("one"), server.user("two")];
    let bot = users[0].bot(FEEBLE);
    let cup = Tournament::new(&users[0], &[("house", "random,flood"), ("games_per_pairing", "6")]);
    cup.enter(&users[0], bot).ok();

    let [(blue, game), _red] = paired(users.each_ref());
    relay.lose_the_reply_to_one_commit_in(Some(1));
    blue.ask("resign", &game);
    eventually("a lost reply", || (relay.replies_lost() > 0).then_some(()));
    relay.lose_the_reply_to_one_commit_in(None);
    assert!(blue.until("end")["ratings"].is_object());
    assert!(users[0].all("/api/rankings/players?").iter().all(|player| player["games"] == 1));

    users[0].post("/api/ladder/enter", &[("bot", &bot.to_string())]).ok();
    cup.post(&users[0], "start", &[]).ok();
    relay.lose_the_reply_to_one_commit_in(Some(3));
    assert_eq!(cup.finished(&users[0])["games_played"], 18);
    until_the_ladder_rests(&users[0]);
    assert!(relay.replies_lost() > 15);

    let total =
        |filter: &str| users[0].get(&format!("/api/games/list?{filter}")).ok()["total"].take();
    assert_eq!([total("kind=live"), total("kind=tournament")], [1, 18]);
    let ladder_games = users[0].all("/api/games/list?kind=ladder");
    let career = users[0].get(&format!("/api/bots/profile?id={bot}")).ok()["ladder"].take();
    assert_eq!(career["version_games"], ladder_games.len());
    let mut games_on_a_map = std::collections::HashMap::new();
    for game in ladder_games {
        let seed = users[0].get(&format!("/api/games/get?id={}", game["id"])).ok()["seed"].take();
        *games_on_a_map.entry(seed.to_string()).or_insert(0) += 1;
    }
    assert!(games_on_a_map.values().all(|&games| games == 2));
}

#[test]
fn a_cluster_recovers_from_a_silent_postgresql_and_a_silent_nats() {
    let cluster = Cluster::new();
    let (database, nats) = (Relay::to(&cluster.database), Relay::to(&cluster.url()));
    let nodes = [(); 2].map(|()| server_on(&database.url, &["--nats", &nats.url]));
    let _runner = service(&["runner", "--nats", &nats.url]).once_it_logs("taking turns");
    let _matchmaker = service(&["matchmaker", "--nats", &nats.url, "--database", &database.url])
        .once_it_logs(WORKING);
    let users = [nodes[0].user("one"), nodes[1].user("two")];
    let everything_works = || {
        users.iter().for_each(until_it_saves);
        nodes.iter().for_each(|node| node.await_health(200));
        play_a_rated_game(users.each_ref());
    };
    everything_works();

    database.cut_after(WRITE_LOCK);
    save(&users[0]).refused(503, "database_unavailable");
    users.iter().for_each(all_are_refused);
    database.mend();
    everything_works();

    nats.cut();
    // No runner can compile it, so it is saved unchecked.
    save(&users[0]).ok();
    nodes.iter().for_each(|node| node.await_health(503));
    users[0].get("/api/bots/list").ok();
    nats.mend();
    everything_works();
    assert!(users[0].all("/api/rankings/players?").iter().all(|player| player["games"] == 3));
}

#[test]
fn a_node_that_is_cut_off_while_it_writes_does_not_stop_the_others() {
    let cluster = Cluster::new();
    let relay = Relay::to(&cluster.database);
    let nats = cluster.url();
    let [far, near] = [&relay.url, &cluster.database].map(|url| server_on(url, &["--nats", &nats]));
    let _runner = cluster.runner();
    let user = far.user("one");
    until_it_saves(&user);

    relay.cut_after(WRITE_LOCK);
    save(&user).refused(503, "database_unavailable");
    until_it_saves(&user.at(&near));
    near.await_health(200);
    far.await_health(503);
    relay.mend();
    until_it_saves(&user);
}
