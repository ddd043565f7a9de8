mod entries;
mod formats;
mod held;
mod organising;

use std::io::{Cursor, Read};

use kob_protocol::TournamentView;
use serde_json::{Value, json};
use time::{Duration, OffsetDateTime, format_description::well_known::Rfc3339};

use super::ladder::FEEBLE;
use crate::support::{
    command::after_games,
    server::{Caller, Reply, STEADY, Server},
};

pub struct Tournament {
    pub id: String,
    pub key: String,
}

pub fn from_now(seconds: i64) -> String {
    (OffsetDateTime::now_utc() + Duration::seconds(seconds)).format(&Rfc3339).unwrap()
}

fn create(organiser: &Caller, changes: &[(&str, &str)]) -> Reply {
    let deadline = from_now(3600);
    let usual = [("name", "Class"), ("deadline", &*deadline), ("games_per_pairing", "2")];
    let kept =
        usual.into_iter().filter(|(field, _)| changes.iter().all(|change| change.0 != *field));
    organiser
        .post("/api/tournaments/create", &kept.chain(changes.iter().copied()).collect::<Vec<_>>())
}

impl Tournament {
    pub fn new(organiser: &Caller, changes: &[(&str, &str)]) -> Self {
        let made = create(organiser, changes).ok();
        Self { id: made["id"].to_string(), key: made["key"].as_str().unwrap().to_owned() }
    }

    pub fn enter(&self, user: &Caller, bot: i64) -> Reply {
        self.post(user, "enter", &[("key", &self.key), ("bot", &bot.to_string())])
    }

    pub fn post(&self, user: &Caller, what: &str, form: &[(&str, &str)]) -> Reply {
        user.post(&format!("/api/tournaments/{what}"), &[&[("id", &*self.id)], form].concat())
    }

    pub fn get(&self, user: &Caller, what: &str) -> Reply {
        user.get(&format!("/api/tournaments/{what}?id={}", self.id))
    }

    pub fn view(&self, user: &Caller) -> TournamentView {
        serde_json::from_value(self.get(user, "get").ok()).unwrap()
    }

    /// Starts it, and waits for its last game.
    pub fn play(&self, organiser: &Caller) -> TournamentView {
        self.post(organiser, "start", &[]).ok();
        serde_json::from_value(self.finished(organiser)).unwrap()
    }

    /// New users `p1`, `p2` and so on, each with one of these bots.
    pub fn fill(&self, server: &Server, codes: &[&str]) -> Vec<(Caller, i64)> {
        let entrant = |(code, number): (&&str, usize)| {
            let user = server.user(&format!("p{number}"));
            let bot = user.bot(code);
            self.enter(&user, bot).ok();
            (user, bot)
        };
        codes.iter().zip(1..).map(entrant).collect()
    }

    pub fn finished(&self, user: &Caller) -> Value {
        after_games("the end", || {
            Some(self.get(user, "get").ok()).filter(|view| view["phase"] == "finished")
        })
    }
}

/// It forfeits on that turn. So on a map with no inner walls, the later of two such bots wins.
pub fn lasting(turns: usize) -> String {
    format!(
        "fn choose(game) {{ if game.turn >= {turns} {{ throw \"enough\" }} game.safe_moves()[0] }}"
    )
}

/// In the order of the standings.
pub fn nicknames(view: &TournamentView) -> Vec<&str> {
    view.standings.iter().map(|placing| placing.player.nickname.as_deref().unwrap_or("-")).collect()
}

fn column(view: &Value, field: &str) -> Vec<Value> {
    view["standings"].as_array().unwrap().iter().map(|placing| placing[field].clone()).collect()
}

#[test]
fn every_pairing_plays_the_same_maps_once_through_restarts_with_frozen_bots() {
    let mut server = Server::start(&[]);
    let [mut teacher, first, second] = ["teacher", "first", "second"].map(|name| server.user(name));
    let tournament =
        Tournament::new(&teacher, &[("games_per_pairing", "20"), ("house", "random,flood")]);
    let bot = first.bot(FEEBLE);
    tournament.enter(&first, bot).ok();
    tournament.enter(&second, second.bot(STEADY)).ok();
    tournament.enter(&second, second.bot(FEEBLE)).ok();
    first.save(&bot.to_string(), STEADY, 1);
    first.save(&bot.to_string(), "fn", 2);
    let open = tournament.get(&teacher, "get").ok();
    assert!(open["games_planned"] == 120 && open["seconds_left"].as_u64() > Some(0), "{open}");

    tournament.post(&teacher, "start", &[]).ok();
    first.post("/api/bots/delete", &[("id", &bot.to_string())]).ok();
    tournament.enter(&teacher, teacher.bot(STEADY)).refused(409, "entries_closed");
    for at_least in [1, 30] {
        after_games("games", || {
            (tournament.get(&teacher, "get").ok()["games_played"].as_u64()? >= at_least)
                .then_some(())
        });
        server.restart();
        teacher = teacher.at(&server);
    }
    let view = tournament.finished(&teacher);
    assert_eq!(teacher.get("/api/games/list?kind=tournament").ok()["total"], 120);
    assert_eq!(
        column(&view, "points").iter().map(|points| points.as_f64().unwrap()).sum::<f64>(),
        120.0
    );
    assert!(
        column(&view, "player")
            .iter()
            .any(|player| player["bot"] == json!({ "id": bot, "title": "Bot", "version": 2 }))
    );

    let ids = column(&view, "id");
    let seeds = |one: usize, other: usize| {
        let games = teacher.all(&format!("/api/games/list?pairing={}-{}", ids[one], ids[other]));
        let seed = |game: &Value| {
            teacher.get(&format!("/api/games/get?id={}", game["id"])).ok()["seed"].as_u64()
        };
        let mut seeds: Vec<_> = games.iter().map(seed).collect();
        seeds.sort();
        seeds
    };
    let maps = seeds(0, 1);
    assert!(maps.len() == 20 && maps.chunk_by(|a, b| a == b).all(|pair| pair.len() == 2));
    assert!([seeds(3, 0), seeds(2, 3)].iter().all(|other| *other == maps));
}

#[test]
fn a_gauntlet_starts_at_its_deadline_and_its_files_open_safely() {
    let mut server = Server::start(&[]);
    let [teacher, first, second] = ["teacher", "小明", "-minus"].map(|name| server.user(name));
    first.post("/api/account/update", &[("nickname", "=1+1")]).ok();
    let titled = first.post("/api/bots/create", &[("title", "蛇, \"王\""), ("code", STEADY)]).ok();
    let bots = [
        (&first, titled["id"].as_i64().unwrap()),
        (&second, second.bot("fn choose(game) { LEFT + 1 }")),
    ];
    let form = [("format", "gauntlet"), ("house", "random"), ("collects_code", "true")];
    let tournament = Tournament::new(&teacher, &form);
    tournament.get(&teacher, "code").refused(409, "not_started");
    bots.iter().for_each(|(user, bot)| _ = tournament.enter(user, *bot).ok());
    // Nobody has to beat the clock to enter: the deadline is brought forward afterwards.
    let soon = OffsetDateTime::now_utc().unix_timestamp() + 2;
    server.execute_sql(&format!("UPDATE tournaments SET deadline = {soon}"));
    server.restart();
    let [teacher, first, second] = [teacher, first, second].map(|user| user.at(&server));

    let view = tournament.finished(&teacher);
    assert_eq!(view["games_played"], 4);

    let file = tournament.get(&teacher, "csv");
    let lines: Vec<_> =
        file.text.strip_prefix('\u{feff}').unwrap().split_terminator("\r\n").collect();
    assert!(
        lines.len() == 3 && lines[1].starts_with(r#"1,"'=1+1","小明","蛇, ""王""",1,"#),
        "{lines:?}"
    );
    assert!(lines[2].contains(r#","'-minus","'-minus","Bot",1,0.0,0.0,2,0,0,2"#), "{lines:?}");
    assert!(!tournament.get(&second, "csv").text.contains("小明"));

    tournament.get(&first, "code").refused(403, "not_your_tournament");
    let mut archive =
        zip::ZipArchive::new(Cursor::new(tournament.get(&teacher, "code").bytes)).unwrap();
    let mut code = String::new();
    archive.by_name("2-小明.rhai").unwrap().read_to_string(&mut code).unwrap();
    assert_eq!((archive.len(), &*code), (2, STEADY));
}

#[test]
fn only_the_invited_enter_and_only_the_organiser_removes() {
    let server = Server::start(&[]);
    let [teacher, cheat, honest] = ["teacher", "cheat", "honest"].map(|name| server.user(name));
    let tournament = Tournament::new(&teacher, &[("house", "random"), ("games_per_pairing", "20")]);
    let bot = cheat.bot(STEADY);
    tournament.post(&cheat, "enter", &[("bot", &bot.to_string())]).refused(403, "not_invited");
    tournament.enter(&honest, bot).refused(403, "not_your_bot");
    tournament.enter(&cheat, cheat.bot("fn")).refused(400, "bot_does_not_compile");
    tournament.post(&teacher, "start", &[]).refused(409, "nobody_to_play");
    tournament.enter(&cheat, bot).ok();
    tournament.enter(&honest, honest.bot(STEADY)).ok();
    let seen = tournament.get(&cheat, "get");
    assert!(
        !seen.text.contains(&tournament.key)
            && column(&seen.ok(), "username").iter().all(Value::is_null)
    );
    for what in ["start", "delete", "remove"] {
        tournament.post(&cheat, what, &[("entrant", "3")]).refused(403, "not_your_tournament");
    }

    tournament.post(&teacher, "start", &[]).ok();
    tournament.post(&teacher, "remove", &[("entrant", "2")]).ok();
    let view = tournament.finished(&teacher);
    assert_eq!(
        json!([view["games_played"], column(&view, "username")]),
        json!([20, ["honest", null]])
    );
    tournament.get(&teacher, "code").refused(403, "code_not_collected");

    let next = Tournament::new(&teacher, &[]);
    next.enter(&cheat, bot).ok();
    next.post(&teacher, "remove", &[("entrant", "4")]).ok();
    next.enter(&cheat, bot).refused(403, "removed_from_tournament");
    next.post(&teacher, "delete", &[]).ok();
    assert_eq!(teacher.get("/api/tournaments/list").ok()["total"], 1);
}

#[test]
fn a_tournament_that_cannot_work_is_refused_with_the_field_at_fault() {
    let server = Server::start(&[]);
    let teacher = server.user("teacher");
    let faults = [
        ("name", " ", "tournament_name_length", "name"),
        ("deadline", &*from_now(-1), "bad_deadline", "deadline"),
        ("deadline", "tomorrow", "bad_deadline", "deadline"),
        ("games_per_pairing", "3", "bad_games_per_pairing", "games_per_pairing"),
        ("games_per_pairing", "22", "bad_games_per_pairing", "games_per_pairing"),
        ("format", "gauntlet", "no_yardstick", "house"),
        ("house", "queen", "bad_request", "house"),
        ("description", &"x".repeat(2001), "tournament_description_length", "description"),
    ];
    for (field, value, code, at_fault) in faults {
        assert_eq!(
            create(&teacher, &[(field, value)]).refused(400, code).as_deref(),
            Some(at_fault)
        );
    }
    create(&teacher, &[("format", "swiss"), ("rounds", "21")]).refused(400, "bad_rounds");
    create(&teacher, &[("walls", "3")]).refused(400, "bad_request");
    (0..5).for_each(|_| _ = create(&teacher, &[]).ok());
    create(&teacher, &[]).refused(409, "too_many_tournaments");
}
