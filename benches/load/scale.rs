//! The same pages on a large site and on a tenth of it, asked for in turn.

use std::time::{Duration, Instant};

use ureq::Agent;

use crate::{
    quantile_ms, seed,
    support::server::{Server, agent},
};

const USERS: [u32; 2] = [10_000, 100_000];
const ROUNDS: u32 = 200;

/// A page's path, from the number of users and of the round.
type PagePath = fn(u32, u32) -> String;

const PAGES: [(&str, PagePath); 12] = [
    ("games", |_, _| "/games".to_owned()),
    ("games, a deep page", |users, round| {
        format!("/games?page={}", users / 2 - round * (users / 1000))
    }),
    ("games of one kind", |_, _| "/games?kind=ladder".to_owned()),
    ("games of a house bot", |_, _| "/games?bot=house:flood".to_owned()),
    ("rankings", |_, _| "/rankings".to_owned()),
    ("rankings, a deep page", |users, round| {
        format!("/rankings?page={}", users / 20 - round * (users / 5000))
    }),
    ("rankings, my row", |_, _| "/rankings?mine=true".to_owned()),
    ("rankings of bots", |_, _| "/rankings/bots".to_owned()),
    ("a profile", |users, round| format!("/players/{}", 1 + round * (users / 300))),
    ("a newcomer's profile", |users, round| format!("/players/{}", users - round)),
    ("a house bot's page", |_, _| "/bots/house:flood".to_owned()),
    // One player has each name, on either site.
    ("rankings, a search", |users, round| format!("/rankings?search=User+{}", users / 2 + round)),
];

pub fn run() {
    let sites = USERS.map(|users| (seed::site(&[], users, users * 10, 1), users));
    let agent = agent();
    for (name, path) in PAGES {
        let mut times = [Vec::new(), Vec::new()];
        for round in 0..ROUNDS {
            for ((server, users), times) in sites.iter().zip(&mut times) {
                times.push(time(&agent, server, &path(*users, round)));
            }
        }
        let [small, large] = times.map(|mut times| quantile_ms(&mut times, 0.5));
        println!("  {name}: {small:.2} ms, {large:.2} ms, {:.2} times", large / small);
    }
}

pub fn time(agent: &Agent, server: &Server, path: &str) -> Duration {
    let request = agent.get(format!("http://{}{path}", server.address));
    let began = Instant::now();
    let mut reply = request.header("authorization", seed::token(1)).call().unwrap();
    reply.body_mut().read_to_vec().unwrap();
    assert_eq!(reply.status(), 200, "{path}");
    began.elapsed()
}
