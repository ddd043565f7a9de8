//! Live games at full pace, with watchers and idle sockets, against a bare echo.
//!
//! Both moves are sent once a turn has lasted its shortest time, so the server can play it at once.
//! A turn's delay runs from then until the last of its players and watchers has heard it.

use std::{sync::Arc, time::Duration};

use futures::{StreamExt, future::join_all};
use kob_protocol::TURN_PACE_MS;
use kob_rules::Seat;
use serde_json::{Value, json};
use tokio::{
    sync::Barrier,
    time::{Instant, sleep, sleep_until, timeout},
};

use crate::{
    client::{Socket, connect, next_of_type, send},
    echo::Echo,
    quantile_ms, resident_kb, seed,
    support::laps::lap,
};

const GAMES: u32 = 1000;
const IDLE: u32 = 6000;
const TURNS: u32 = 140;
/// The games start over several seconds. All are running during these turns of any one.
const MEASURED: std::ops::RangeInclusive<u32> = 30..=110;
const ROUNDS: usize = 3;
const PACE: Duration = Duration::from_millis(TURN_PACE_MS as u64);
const BETWEEN_STARTS: Duration = Duration::from_micros(5200);
const GIVE_UP_AFTER: Duration = Duration::from_secs(120);

pub fn run() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    for _ in 0..ROUNDS {
        let server = seed::site(&["--public"], 2 * GAMES + IDLE, 0, 2 * GAMES + IDLE);
        let id = server.id();
        let empty = resident_kb(id);
        let (mut ours, full) =
            runtime.block_on(trial(&server.address, real_game, || resident_kb(id)));
        assert!(!server.log().contains("ERROR"), "{}", server.log());
        drop(server);
        let echo = Echo::start();
        let (mut bare, ()) = runtime.block_on(trial(&echo.address, echo_game, || ()));

        let [ours, bare] = [&mut ours, &mut bare]
            .map(|delays| [0.5, 0.99].map(|share| quantile_ms(delays, share)));
        println!(
            "  {} turns, none lost; median and p99 {ours:.2?} ms, echo {bare:.2?} ms: {:.2} times at p99; {:.1} KB a socket",
            GAMES * TURNS,
            ours[1] / bare[1],
            (full - empty) / f64::from(4 * GAMES + IDLE),
        );
    }
}

/// Gives every delay, and what `measure` found while every game was running.
async fn trial<F, T>(
    address: &str,
    play_game: fn([Socket; 4]) -> F,
    measure: impl Fn() -> T,
) -> (Vec<Duration>, T)
where
    F: Future<Output = Vec<Duration>> + Send + 'static,
{
    let mut idle = tokio::task::JoinSet::new();
    for user in 1..=IDLE {
        let mut socket = connect(address, Some(2 * GAMES + user)).await;
        // It reads, so that it answers pings, and must never be closed.
        idle.spawn(async move { while let Some(Ok(_)) = socket.next().await {} });
    }
    let all_connected = Arc::new(Barrier::new(GAMES as usize));
    let mut games = Vec::new();
    for game in 0..GAMES {
        let people = [Some(2 * game + 1), Some(2 * game + 2), None, None];
        let sockets = join_all(people.map(|user| connect(address, user))).await;
        let sockets = sockets.try_into().unwrap();
        let all_connected = all_connected.clone();
        games.push(tokio::spawn(async move {
            all_connected.wait().await;
            sleep(BETWEEN_STARTS * game).await;
            play_game(sockets).await
        }));
    }
    sleep(PACE * *MEASURED.end()).await;
    let measured = measure();
    let delays = timeout(GIVE_UP_AFTER, join_all(games)).await.expect("a turn was lost");
    assert!(idle.try_join_next().is_none(), "an idle socket was closed");
    (delays.into_iter().flat_map(Result::unwrap).collect(), measured)
}

/// Two players and two watchers.
async fn real_game(mut sockets: [Socket; 4]) -> Vec<Duration> {
    send(&mut sockets[0], json!({ "type": "challenge", "walls": 0 })).await;
    let challenge = next_of_type(&mut sockets[0], "challenge").await["challenge"].take();
    send(&mut sockets[1], json!({ "type": "accept", "challenge": challenge })).await;
    let state = next_of_type(&mut sockets[0], "game").await;
    let game = &state["game"];
    if state["seat"] == "B" {
        sockets.swap(0, 1);
    }
    for watcher in &mut sockets[2..] {
        send(watcher, json!({ "type": "watch", "game": game })).await;
    }
    let mut delays = Vec::new();
    for turn in 1..=TURNS {
        let sent_at = Instant::now();
        for seat in Seat::BOTH {
            send(&mut sockets[seat as usize], move_message(game, turn, seat)).await;
        }
        for heard in join_all(sockets.iter_mut().map(|socket| next_of_type(socket, "turn"))).await {
            assert_eq!(heard["turn"], turn);
        }
        rest_of_turn(turn, sent_at, &mut delays).await;
    }
    send(&mut sockets[0], json!({ "type": "resign", "game": game })).await;
    assert_eq!(next_of_type(&mut sockets[1], "end").await["reason"], "resign");
    delays
}

/// A turn is two messages in and four out. Three echoes are as many.
async fn echo_game(mut sockets: [Socket; 4]) -> Vec<Duration> {
    let mut delays = Vec::new();
    for turn in 1..=TURNS {
        let sent_at = Instant::now();
        for socket in &mut sockets[..3] {
            send(socket, move_message(&json!(GAMES), turn, Seat::A)).await;
        }
        join_all(sockets[..3].iter_mut().map(|socket| next_of_type(socket, "move"))).await;
        rest_of_turn(turn, sent_at, &mut delays).await;
    }
    delays
}

async fn rest_of_turn(turn: u32, sent_at: Instant, delays: &mut Vec<Duration>) {
    let now = Instant::now();
    if MEASURED.contains(&turn) {
        delays.push(now - sent_at);
    }
    sleep_until(now + PACE).await;
}

fn move_message(game: &Value, turn: u32, seat: Seat) -> Value {
    json!({ "type": "move", "game": game, "turn": turn, "direction": lap(seat, turn) })
}
