//! Games with bots are admitted by what they cost.

use serde_json::json;

use crate::support::{server::Server, socket::Socket};

fn starting_against(server: &Server, opponent: &str, name: &str) -> Socket {
    let socket = server.user(name).socket();
    socket.send(json!({ "type": "play", "opponent": opponent, "walls": 0 }));
    socket
}

#[test]
fn thirty_people_steer_against_a_cheap_bot_at_once() {
    let server = Server::with_timings("turn_clock=600000");
    let class: Vec<_> = (0..30)
        .map(|number| starting_against(&server, "house:flood", &format!("pupil{number}")))
        .collect();
    let games: Vec<_> = class.iter().map(|socket| socket.until("game")).collect();
    for (socket, game) in class.iter().zip(&games) {
        socket.steer(game, 1, 0);
        socket.until("turn");
    }
}

#[test]
fn each_waiter_is_told_their_place_and_an_estimate_and_moves_up() {
    let server = Server::start(&["--bot-games", "1"]);
    let playing = starting_against(&server, "house:king", "playing");
    let game = playing.until("game");
    let [first, second] = [1, 2].map(|place| {
        let socket = starting_against(&server, "house:king", &format!("waiter{place}"));
        let waiting = socket.until("waiting");
        assert_eq!(json!([waiting["on"], waiting["line"]["place"]]), json!(["runner", place]));
        assert!(waiting["line"]["estimate_ms"].as_u64() > Some(0));
        socket
    });
    playing.ask("resign", &game);
    first.until("game");
    while second.until("waiting")["line"]["place"] != 1 {}
}
