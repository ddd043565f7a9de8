//! `kill -9` in the middle of saves and of games' ends.

use std::{
    collections::HashMap,
    sync::mpsc::{self, Sender},
    thread,
    time::Duration,
};

use serde_json::{Value, json};

use crate::support::{
    command::PATIENCE,
    server::{Caller, Server},
    socket::Socket,
};

const ROUNDS: u64 = 50;

#[test]
fn every_acknowledged_write_survives_and_ratings_agree_with_records() {
    let mut server = Server::start(&[]);
    let author = server.user("author");
    let bot = author.bot("// 1");
    let mut saved = 1;
    let mut ends = Vec::new();
    for round in 0..ROUNDS {
        let writer = author.at(&server);
        let stored = writer.get(&format!("/api/bots/get?id={bot}")).ok();
        let version = stored["version"].as_i64().unwrap();
        assert!(version >= saved && stored["code"] == format!("// {version}"), "{saved}: {stored}");

        // Newcomers have the same rating, and so are paired at once.
        let players = ["a", "b"].map(|name| server.user(&format!("{name}{round}")).socket());
        let (progress, has_resigned) = mpsc::channel();
        thread::scope(|scope| {
            let saving = scope.spawn(move || keep_saving(&writer, bot, version));
            let playing = scope.spawn(move || resign(&players, &progress));
            has_resigned.recv_timeout(PATIENCE).unwrap();
            // From before the result is stored until well after it is announced.
            thread::sleep(Duration::from_micros(round * round * 40));
            server.kill();
            saved = saving.join().unwrap();
            ends.extend(playing.join().unwrap());
        });
        server.restart();
    }

    let reader = author.at(&server);
    assert!(
        reader.get(&format!("/api/bots/versions?id={bot}")).ok()["total"].as_i64().unwrap()
            >= saved
    );
    for end in &ends {
        let stored = reader.get(&format!("/api/games/get?id={}", end["game"])).ok();
        assert_eq!([&stored["loser"], &stored["ratings"]], [&end["loser"], &end["ratings"]]);
    }
    let games = check_ratings(&reader);
    println!("{saved} saves and {} ends were acknowledged; {games} games are stored", ends.len());
    assert!(saved > 1 && !ends.is_empty());
}

/// Gives the last version that the server acknowledged.
fn keep_saving(author: &Caller, bot: i64, mut version: i64) -> i64 {
    loop {
        let id = bot.to_string();
        let code = format!("// {}", version + 1);
        let base = version.to_string();
        let form = [("id", &*id), ("title", "Bot"), ("code", &code), ("base_version", &base)];
        match author.try_post("/api/bots/update", &form) {
            Some(reply) if reply.status == 429 => {}
            Some(reply) => version = reply.ok()["version"].as_i64().unwrap(),
            None => return version,
        }
    }
}

/// Gives the `end`, if it was announced.
fn resign(players: &[Socket; 2], resigned: &Sender<()>) -> Option<Value> {
    players.iter().for_each(|player| player.send(json!({ "type": "queue" })));
    let game = players[0].unless_closed("game")?;
    players[0].ask("resign", &game);
    resigned.send(()).unwrap();
    players[0].unless_closed("end")
}

/// Each rating must follow from the one before, game by game, up to the one that is shown.
fn check_ratings(reader: &Caller) -> usize {
    let games = reader.all("/api/games/list?");
    assert_eq!(reader.get("/api/games/list").ok()["total"], games.len());
    let mut careers = HashMap::new();
    for (game, seat) in games.iter().rev().flat_map(|game| [(game, "a"), (game, "b")]) {
        let user = game["players"][seat]["user"].clone();
        let (rating, played) = careers.entry(user).or_insert((json!(1500), 0));
        assert_eq!(game["ratings"][seat]["before"], *rating, "{game}");
        (*rating, *played) = (game["ratings"][seat]["after"].clone(), *played + 1);
    }
    for player in reader.all("/api/rankings/players?") {
        let (rating, played) = careers.remove(&player["id"]).unwrap_or((json!(1500), 0));
        assert_eq!([&player["rating"], &player["games"]], [&rating, &json!(played)]);
    }
    games.len()
}
