//! The ladder, with real games.

use serde_json::{Value, json};

use crate::support::{
    command::after_games,
    server::{Caller, Server},
};

/// Weak and quick, so that it is paired with the house bots that are. It fails when it has no safe
/// move, as many first bots do.
pub const FEEBLE: &str = "fn choose(game) { game.safe_moves()[0] }";

fn enter(user: &Caller, code: &str) -> i64 {
    let bot = user.bot(code);
    user.post("/api/ladder/enter", &[("bot", &bot.to_string())]).ok();
    bot
}

fn career(user: &Caller, bot: i64) -> Value {
    user.get(&format!("/api/bots/profile?id={bot}")).ok()["ladder"].take()
}

fn until(user: &Caller, bot: i64, state: &str) -> Value {
    after_games(state, || Some(career(user, bot)).filter(|career| career["state"] == state))
}

pub fn until_the_ladder_rests(admin: &Caller) {
    after_games("the last ladder game", || {
        let backlog = admin.get("/api/admin/overview").ok();
        (backlog["unsettled_bots"] == 0 && backlog["ladder_games"] == 0).then_some(())
    });
}

/// Oldest first.
fn games(user: &Caller, filter: &str) -> Vec<Value> {
    let mut games = user.all(&format!("/api/games/list?kind=ladder&{filter}"));
    games.reverse();
    games
}

#[test]
fn bots_are_placed_in_pairs_of_games_never_against_their_owners_others_and_then_rest() {
    let server = Server::start(&[]);
    let owner = server.admin("owner");
    let other = server.user("other");
    let bots = [
        (&owner, enter(&owner, FEEBLE)),
        (&owner, enter(&owner, FEEBLE)),
        (&other, enter(&other, FEEBLE)),
    ];
    bots.iter().for_each(|(user, bot)| _ = until(user, *bot, "settled"));
    until_the_ladder_rests(&owner);
    let played = games(&owner, "");

    let mut by_map = std::collections::HashMap::<_, Vec<_>>::new();
    for game in &played {
        let [a, b] = ["a", "b"].map(|seat| &game["players"][seat]);
        assert_ne!(a["user"], b["user"]);
        let record = owner.get(&format!("/api/games/get?id={}", game["id"])).ok();
        by_map
            .entry(record["seed"].to_string())
            .or_default()
            .push([a, b].map(|side| json!([side["bot"], side["house"]])));
    }
    assert!(by_map.values().all(|pair| matches!(&pair[..], [[a, b], [c, d]] if a == d && b == c)));

    let ranking = owner.all("/api/rankings/bots?");
    assert!(ranking.is_sorted_by_key(|row| -row["rating"].as_i64().unwrap()) && ranking.len() == 9);
    for (user, bot) in bots {
        let row = ranking.iter().find(|row| row["id"] == bot).unwrap();
        let career = career(user, bot);
        let count = games(user, &format!("bot={bot}")).len();
        assert!(count >= 40 && row["games"] == count && row["provisional"] == false, "{row}");
        assert_eq!(career["standing"]["rank"], row["rank"]);
        assert_eq!(career["chart"][count]["rating"], row["rating"]);
        assert_eq!(row["losses"], games(user, &format!("bot={bot}&lost=true")).len());
        let wins = career["opponents"]
            .as_array()
            .unwrap()
            .iter()
            .map(|record| record[1]["wins"].as_i64().unwrap());
        assert_eq!(row["wins"], wins.sum::<i64>());
    }
    assert_eq!((owner.rating(), other.rating()), (1500, 1500));
}

#[test]
fn a_bot_that_is_being_placed_is_told_how_long_that_will_take() {
    let server = Server::start(&[]);
    let owner = server.user("owner");
    let thinks =
        "fn choose(game) { answer(game.safe_moves().get(0) ?? UP); loop { game.lead(); } }";
    assert!(career(&owner, enter(&owner, thinks))["seconds_left"].as_u64().unwrap() > 0);
}

#[test]
fn a_new_version_goes_live_when_its_owner_says_and_keeps_the_rating() {
    let server = Server::start(&[]);
    let owner = server.user("owner");
    let bot = enter(&owner, FEEBLE);
    owner.save(&bot.to_string(), &format!("{FEEBLE} // again"), 1);
    let first = until(&owner, bot, "settled");
    assert_eq!(first["version"], 1);

    owner.post("/api/ladder/enter", &[("bot", &bot.to_string())]).ok();
    let second = until(&owner, bot, "settled");
    assert!(second["version"] == 2 && second["version_games"].as_i64() >= Some(40));
    let played = games(&owner, "");
    let own = |game: &Value| if game["players"]["a"]["user"].is_null() { "b" } else { "a" };
    let start =
        played.iter().position(|game| game["players"][own(game)]["bot"]["version"] == 2).unwrap();
    let [last, next] =
        [start - 1, start].map(|index| &played[index]["ratings"][own(&played[index])]);
    assert_eq!(last["after"], next["before"]);

    owner.post("/api/ladder/leave", &[("bot", &bot.to_string())]).ok();
    assert_eq!(owner.get("/api/rankings/bots").ok()["total"], 6);
    owner.post("/api/bots/delete", &[("id", &bot.to_string())]).ok();
    assert!(games(&owner, &format!("bot={bot}")).len() >= 80);
}

#[test]
fn a_bot_that_keeps_forfeiting_is_paused_and_stalls_nobody() {
    let server = Server::start(&["--ladder-games", "1"]);
    let careless = server.user("careless");
    let hog = server.user("hog");
    let honest = server.user("honest");
    enter(&hog, include_str!("../../hostile/copy_an_array.rhai"));
    let broken = enter(&careless, "fn choose(game) {\n    throw \"my secret\"\n}");
    until(&honest, enter(&honest, FEEBLE), "settled");

    let paused = until(&careless, broken, "paused");
    assert_eq!(
        json!([paused["version_games"], paused["paused_by"][1]["at"]["line"]]),
        json!([5, 2])
    );
    assert!(careless.get(&format!("/bots/{broken}")).text.contains("my secret"));
    assert!(!honest.get(&format!("/bots/{broken}")).text.contains("my secret"));
    assert!(honest.all("/api/rankings/bots?").iter().all(|row| row["id"] != broken));

    careless.save(&broken.to_string(), FEEBLE, 1);
    careless.post("/api/ladder/enter", &[("bot", &broken.to_string())]).ok();
    until(&careless, broken, "settled");
}

#[test]
fn crashes_lose_no_finished_game_and_count_none_twice() {
    let mut server = Server::start(&[]);
    let mut owner = server.user("owner");
    let bot = enter(&owner, FEEBLE);
    for at_least in [1, 9, 17, 25] {
        let seen = after_games("games", || {
            Some(games(&owner, "")).filter(|games| games.len() >= at_least)
        });
        server.restart();
        owner = owner.at(&server);
        assert!(games(&owner, "").starts_with(&seen));
    }
    until(&owner, bot, "settled");
    let played = after_games("whole pairs", || {
        let played = games(&owner, "");
        (played.len().is_multiple_of(2) && career(&owner, bot)["standing"]["games"] == played.len())
            .then_some(played)
    });
    let mut rating = json!(1500);
    for game in played {
        let change =
            &game["ratings"][if game["players"]["a"]["user"].is_null() { "b" } else { "a" }];
        assert_eq!(change["before"], rating);
        rating = change["after"].clone();
    }
}
