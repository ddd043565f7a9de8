//! A class that starts against one house bot all at once, and steers at one move a second.
//!
//! A first turn's wait runs from `play` until that turn is heard. A later turn's delay runs from the
//! move until the turn is heard.

use std::time::Duration;

use futures::future::join_all;
use kob_protocol::GameState;
use kob_rules::{PerSeat, Seat};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout};

use crate::{
    client::{Socket, connect, next_of_type, next_of_types, send},
    quantile_ms, seed,
    support::laps::lap,
};

const THINKING: Duration = Duration::from_secs(1);
/// Then everyone resigns.
const LESSON: Duration = Duration::from_secs(45);
/// The other games begin once the class has filled the cores.
const OTHERS_AFTER: Duration = Duration::from_secs(10);
const GIVE_UP_AFTER: Duration = Duration::from_secs(300);

#[derive(Default)]
struct Times {
    first_turn: Duration,
    delays: Vec<Duration>,
}

pub fn run() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    for (people, opponent) in [(60, "house:king"), (200, "house:flood")] {
        let server = seed::site(&[], people + 3, 0, people + 3);
        let trial =
            async { timeout(GIVE_UP_AFTER, trial(&server.address, people, opponent)).await };
        runtime.block_on(trial).expect("a game never started or ended");
        assert!(!server.log().contains("ERROR"), "{}", server.log());
    }
}

async fn trial(address: &str, people: u32, opponent: &str) {
    let mut sockets = join_all((1..=people + 3).map(|user| connect(address, Some(user)))).await;
    let [late, blue, red] = [(); 3].map(|()| sockets.pop().unwrap());
    let ends_at = Instant::now() + LESSON;
    let (class, late, between_people) = tokio::join!(
        join_all(sockets.into_iter().map(|socket| play_the_house(socket, opponent, ends_at))),
        async {
            sleep(OTHERS_AFTER).await;
            play_the_house(late, "house:random", ends_at).await
        },
        async {
            sleep(OTHERS_AFTER).await;
            play_each_other([blue, red], ends_at).await
        },
    );
    report(&format!("{people} against {opponent}"), class);
    report("meanwhile, one against house:random", vec![late]);
    report("meanwhile, two people", vec![between_people]);
}

fn report(who: &str, games: Vec<Times>) {
    let longest = games.iter().map(|game| game.first_turn).max().unwrap();
    let mut delays: Vec<_> = games.into_iter().flat_map(|game| game.delays).collect();
    let [median, p99] = [0.5, 0.99].map(|share| quantile_ms(&mut delays, share));
    println!(
        "  {who}: longest wait for a first turn {longest:.1?}; {} later turns, delay {median:.1} ms at the median and {p99:.1} ms at p99",
        delays.len()
    );
}

/// Takes the first safe move in each turn.
async fn play_the_house(mut socket: Socket, opponent: &str, ends_at: Instant) -> Times {
    let asked_at = Instant::now();
    send(&mut socket, json!({ "type": "play", "opponent": opponent })).await;
    let GameState { game, mut record, .. } =
        serde_json::from_value(next_of_type(&mut socket, "game").await).unwrap();
    let mut times = Times::default();
    for turn in 1.. {
        sleep(THINKING).await;
        let Some(direction) = record.last_position().safe_moves(Seat::A).iter().next() else {
            break;
        };
        let sent_at = Instant::now();
        send(
            &mut socket,
            json!({ "type": "move", "game": game, "turn": turn, "direction": direction }),
        )
        .await;
        let heard = next_of_type(&mut socket, "turn").await;
        times.note(turn, asked_at, sent_at);
        let moves = ["a", "b"].map(|seat| serde_json::from_value(heard[seat].clone()).unwrap());
        record.steps.push(PerSeat::new(moves[0], moves[1]));
        if record.last_position().loser().is_some() || Instant::now() > ends_at {
            break;
        }
    }
    send(&mut socket, json!({ "type": "resign", "game": game })).await;
    let end = next_of_types(&mut socket, &["end", "error"]).await;
    assert!(end["reason"] != "timeout" && end["reason"] != "aborted", "{end}");
    times
}

async fn play_each_other(mut sockets: [Socket; 2], ends_at: Instant) -> Times {
    let asked_at = Instant::now();
    send(&mut sockets[0], json!({ "type": "challenge", "walls": 0 })).await;
    let challenge = next_of_type(&mut sockets[0], "challenge").await["challenge"].take();
    send(&mut sockets[1], json!({ "type": "accept", "challenge": challenge })).await;
    let state: Value = next_of_type(&mut sockets[0], "game").await;
    if state["seat"] == "B" {
        sockets.swap(0, 1);
    }
    let mut times = Times::default();
    for turn in (1..).take_while(|_| Instant::now() < ends_at) {
        sleep(THINKING).await;
        let sent_at = Instant::now();
        for seat in Seat::BOTH {
            let message = json!({ "type": "move", "game": state["game"], "turn": turn, "direction": lap(seat, turn) });
            send(&mut sockets[seat as usize], message).await;
        }
        join_all(sockets.iter_mut().map(|socket| next_of_type(socket, "turn"))).await;
        times.note(turn, asked_at, sent_at);
    }
    times
}

impl Times {
    fn note(&mut self, turn: u32, asked_at: Instant, sent_at: Instant) {
        match turn {
            1 => self.first_turn = asked_at.elapsed(),
            _ => self.delays.push(sent_at.elapsed()),
        }
    }
}
