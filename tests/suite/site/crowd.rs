//! A few people do things at random, all at once and without waiting for an answer. The lobby's own
//! simulation tries far more orders. This one checks the sockets, tasks and nodes around it.

use std::collections::HashMap;

use proptest::{
    prelude::RngExt,
    test_runner::{RngAlgorithm, TestRng},
};
use serde_json::{Value, json};

use crate::support::{
    command::eventually,
    server::{Caller, STEADY, Server},
    socket::Socket,
};

const PEOPLE: usize = 6;
const ACTIONS: usize = 400;

struct Person {
    caller: Caller,
    bot: i64,
    tabs: Vec<Socket>,
}

struct Crowd {
    server: Server,
    people: Vec<Person>,
    random: TestRng,
    links: Vec<Value>,
    /// The result of each game, as it was first heard.
    results: HashMap<i64, Value>,
}

impl Crowd {
    fn new() -> Self {
        let server = Server::with_timings("turn_clock=600000,grace=600000,ready_check=600000");
        let person = |number| {
            let caller = server.user(&format!("person{number}"));
            Person { bot: caller.bot(STEADY), tabs: vec![Socket::of_page(&caller, true)], caller }
        };
        let people = (0..PEOPLE).map(person).collect();
        let random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        Self { server, people, random, links: Vec::new(), results: HashMap::new() }
    }

    fn act(&mut self) {
        let person = &mut self.people[self.random.random_range(0..PEOPLE)];
        let tab = self.random.random_range(0..person.tabs.len());
        let game = person.tabs[tab].state()["game"].clone();
        let bot = self.random.random_bool(0.3).then_some(person.bot);
        let message = match self.random.random_range(0..20) {
            0..3 => json!({ "type": "queue", "bot": bot }),
            3 => json!({ "type": "play", "opponent": "house:random", "bot": bot }),
            4..6 => json!({ "type": "challenge", "bot": bot }),
            6..8 => json!({ "type": "accept", "challenge": self.links.last(), "bot": bot }),
            8..11 => json!({ "type": "rematch", "game": game }),
            11..14 => json!({ "type": "resign", "game": game }),
            14 => json!({ "type": "leave_queue" }),
            15 => json!({ "type": "dismiss", "game": game }),
            16 => json!({ "type": "visibility", "visible": self.random.random_bool(0.5) }),
            17 if person.tabs.len() < 3 => {
                return person.tabs.push(Socket::of_page(&person.caller, true));
            }
            _ => {
                drop(person.tabs.remove(tab));
                return person.tabs.push(Socket::of_page(&person.caller, true));
            }
        };
        person.tabs[tab].send(message);
        // Otherwise they would all have acted before the server had answered anyone.
        if self.random.random_bool(0.5) {
            person.tabs[tab].send(json!({ "type": "ping" }));
            let heard = person.tabs[tab].heard_before("pong");
            self.note(heard);
        }
    }

    fn note(&mut self, messages: Vec<Value>) {
        for message in messages {
            assert_ne!(message["code"], "internal");
            if message["type"] == "challenge" {
                self.links.push(message["challenge"].clone());
            }
            if message["type"] == "end" {
                let result = json!([message["loser"], message["reason"]]);
                let first =
                    self.results.entry(message["game"].as_i64().unwrap()).or_insert(result.clone());
                assert_eq!(*first, result, "a game has one result");
            }
        }
    }

    fn tabs(&self) -> impl Iterator<Item = &Socket> {
        self.people.iter().flat_map(|person| &person.tabs)
    }

    fn restart(&mut self) {
        self.server.restart();
        for person in &mut self.people {
            person.caller = person.caller.at(&self.server);
            person.tabs = vec![Socket::of_page(&person.caller, true)];
        }
    }

    /// Every tab comes to show what a new one would, and each offer has its other half.
    fn check_agreement(&mut self) {
        eventually("the tabs to agree", || {
            let mut states = Vec::new();
            for person in &self.people {
                let fresh = Socket::of_page(&person.caller, false).state();
                person.tabs.iter().all(|tab| tab.state() == fresh).then_some(())?;
                states.push(fresh);
            }
            let games_with = |rematch: &str| {
                let states = states.iter().filter(|state| state["rematch"] == rematch);
                let mut games: Vec<_> = states.map(|state| state["game"].as_i64()).collect();
                games.sort();
                games
            };
            (games_with("offering") == games_with("offered")).then_some(())
        });
        let heard = self.tabs().flat_map(Socket::unread).collect();
        self.note(heard);
    }

    /// Nobody is stuck in anything.
    fn go_home(&mut self) {
        eventually("everyone to be free", || {
            let mut is_anyone_busy = false;
            for person in &self.people {
                let state = person.tabs[0].state();
                let request = match state["state"].as_str().unwrap() {
                    "idle" => continue,
                    "playing" => "resign",
                    "at_result" => "dismiss",
                    _ => "leave_queue",
                };
                person.tabs[0].ask(request, &state);
                person.tabs[0].send(json!({ "type": "ping" }));
                person.tabs[0].heard_before("pong");
                is_anyone_busy = true;
            }
            (!is_anyone_busy).then_some(())
        });
    }
}

#[test]
fn whatever_people_do_at_once_their_tabs_agree_and_each_game_has_one_result() {
    let mut crowd = Crowd::new();
    for count in 1..=ACTIONS {
        crowd.act();
        if count % 50 == 0 {
            crowd.check_agreement();
        }
        if count % 130 == 0 {
            crowd.restart();
        }
    }
    crowd.go_home();
    crowd.check_agreement();

    let reader = &crowd.people[0].caller;
    assert_eq!(reader.get("/api/games/live").ok()["total"], 0);
    assert!(crowd.results.len() >= 5, "only {} games were played", crowd.results.len());
    for (game, heard) in &crowd.results {
        let stored = reader.get(&format!("/api/games/get?id={game}")).ok();
        assert_eq!(json!([stored["loser"], stored["reason"]]), *heard);
        assert_ne!(stored["reason"], "aborted", "game {game}");
    }
}
