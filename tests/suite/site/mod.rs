//! The real server, over HTTP and the socket.

mod access;
mod accounts;
mod admin;
mod admission;
mod bot_games;
mod bots;
mod challenges;
mod classes;
mod crowd;
mod games;
mod guards;
pub mod ladder;
mod lessons;
mod lobby_states;
mod looking;
mod manual;
mod modules;
mod own_data;
mod pages;
mod profiles;
mod quotas;
mod rated_games;
mod refusals;
mod remote_bots;
mod sessions;
mod sharing;
mod teaching;
mod tokens;
pub mod tournaments;
mod workshop;

use kob_rules::{PositionLine, Seat};
use kob_testkit::games::on_empty_map;
use serde_json::{Value, json};

use crate::support::{server::Caller, socket::Socket};

/// Pairs two users by hand. Gives their sockets and their `game` messages, blue first.
pub fn paired(users: [&Caller; 2]) -> [(Socket, Value); 2] {
    let sockets = users.map(Caller::socket);
    sockets.iter().for_each(|socket| socket.send(json!({ "type": "queue", "bot": null })));
    in_seat_order(sockets)
}

/// Two people who steer on an empty map, as [`paired`] gives them. The second accepts the first's link.
pub fn linked(sockets: [Socket; 2]) -> [(Socket, Value); 2] {
    sockets[0].send(json!({ "type": "challenge", "walls": 0 }));
    let link = sockets[0].until("challenge")["challenge"].take();
    sockets[1].send(json!({ "type": "accept", "challenge": link }));
    in_seat_order(sockets)
}

pub fn in_seat_order(sockets: [Socket; 2]) -> [(Socket, Value); 2] {
    let mut players = sockets.map(|socket| {
        let game = socket.until("game");
        (socket, game)
    });
    players.sort_by_key(|(_, game)| game["seat"].to_string());
    players
}

/// A direction that is safe on the first turn.
pub fn opening(game: &Value) -> i64 {
    let map = game["record"]["map"].as_str().unwrap().as_bytes();
    match game["seat"].as_str().unwrap() {
        "A" => i64::from(map[10 * 14 + 1] == b'1'),
        _ => 2 + i64::from(map[2 * 14 + 12] == b'1'),
    }
}

pub fn first_position() -> String {
    PositionLine::new(&on_empty_map("", ""), Seat::A).to_string()
}

/// Into the border, on the first turn.
const BLUE_CRASH: i64 = 3;
const RED_CRASH: i64 = 1;
