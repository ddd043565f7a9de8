//! How long recovery takes on the real clocks, when the path to PostgreSQL goes silent in the middle
//! of a write.

use std::{
    thread,
    time::{Duration, Instant},
};

use crate::support::{
    postgres::Postgres,
    relay::{Relay, WRITE_LOCK},
    server::{Caller, Server},
};

const GIVE_UP_AFTER: Duration = Duration::from_secs(60);

pub fn run() {
    let postgres = Postgres::new();
    let database = postgres.database();
    let relay = Relay::to(&database);
    let mut server = Server::start_on(Some(relay.url.clone()), &[], &[]);
    let user = server.user("user");

    for seconds in [1, 7, 20] {
        relay.cut_after(WRITE_LOCK);
        thread::scope(|scope| {
            let stalled = scope.spawn(|| seconds_for(|| assert!(!saves(&user))));
            thread::sleep(Duration::from_secs(seconds));
            relay.mend();
            let resumed = seconds_for(|| until_it_saves(&user));
            let answered = stalled.join().unwrap();
            println!(
                "  silent for {seconds} s: refused after {answered:.1} s, and writing {resumed:.1} s after its end"
            );
        });
    }

    relay.cut_after(WRITE_LOCK);
    thread::scope(|scope| {
        scope.spawn(|| user.try_post("/api/bots/create", &FORM));
        thread::sleep(Duration::from_millis(500));
        server.kill();
    });
    let restarted = seconds_for(|| {
        let next = Server::start_on(Some(database), &[], &[]);
        until_it_saves(&user.at(&next));
    });
    println!("  after a power cut: writing {restarted:.1} s after the start");
}

const FORM: [(&str, &str); 2] = [("title", "Bot"), ("code", "")];

fn saves(user: &Caller) -> bool {
    user.post("/api/bots/create", &FORM).status == 200
}

fn until_it_saves(user: &Caller) {
    let began = Instant::now();
    while !saves(user) {
        assert!(began.elapsed() < GIVE_UP_AFTER);
        thread::sleep(Duration::from_millis(200));
    }
}

fn seconds_for(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}
