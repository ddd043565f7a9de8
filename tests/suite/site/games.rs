//! Stored games.

use serde_json::{Value, json};

use crate::support::{
    command::Folder,
    server::{Caller, Server},
};

fn resigned_game(user: &Caller, opponent: Value) -> Value {
    let socket = user.socket();
    socket.send(json!({ "type": "play", "opponent": opponent }));
    socket.ask("resign", &socket.until("game"));
    socket.until("end")["game"].take()
}

#[test]
fn the_list_is_paged_newest_first_and_filters_by_player_and_bot() {
    let server = Server::start(&[]);
    let keen = server.user("keen");
    let other = server.user("Other");
    let bot = other.bot("fn choose(game) { DOWN }");
    let oldest = resigned_game(&other, json!(bot));
    let mut newest: Vec<_> = (0..21).map(|_| resigned_game(&keen, json!("house:random"))).collect();
    newest.reverse();
    other.post("/api/bots/delete", &[("id", &bot.to_string())]).ok();

    let ids = |query: &str| {
        let list = keen.get(&format!("/api/games/list?{query}")).ok();
        list["items"].as_array().unwrap().iter().map(|game| game["id"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(ids(""), newest[..20]);
    assert_eq!(ids("page=2"), [newest[20].clone(), oldest.clone()]);
    assert_eq!(ids("bot=house:random&page=2"), newest[20..]);
    for filter in
        [format!("player={}", other.id), format!("bot={bot}"), "username=oTHER".to_owned()]
    {
        assert_eq!(json!(ids(&filter)), json!([oldest]));
    }
    assert!(
        ids("username=nobody").is_empty()
            && ids(&format!("player={}&bot={bot}", keen.id)).is_empty()
    );
}

#[test]
fn a_download_is_a_record_that_the_judge_reads() {
    let server = Server::start(&[]);
    let user = server.user("blue");
    let socket = user.socket();
    socket.send(json!({ "type": "play", "opponent": "house:random" }));
    let game = socket.until("game");
    socket.steer(&game, 1, super::BLUE_CRASH);
    socket.until("end");

    let file = user.get(&format!("/api/games/download?id={}", game["game"]));
    assert!(file.header("content-disposition").starts_with("attachment"));
    assert_eq!(
        Folder::with(&[("game", &file.text)]).kob("judge game").json(),
        json!({ "loser": "A", "turn": 1 })
    );
}

#[test]
fn games_are_found_by_the_nickname_that_the_list_shows_or_by_a_username() {
    let server = Server::start(&[]);
    let users = ["one", "two", "three"].map(|name| server.user(name));
    for (user, nickname) in users.iter().zip(["Snake King", "snake king", "one"]) {
        user.post("/api/account/update", &[("nickname", nickname)]).ok();
        let socket = user.socket();
        socket.send(json!({ "type": "play", "opponent": "house:random" }));
        socket.ask("resign", &socket.until("game"));
        socket.until("end");
    }
    let found = |name: &str| -> Vec<_> {
        let games = users[0].all(&format!("/api/games/list?username={name}"));
        games.iter().map(|game| game["players"]["a"]["user"].as_i64().unwrap()).collect()
    };
    assert_eq!(found("SNAKE%20KING%20"), [users[1].id, users[0].id]);
    assert_eq!(found("one"), [users[0].id]);
    assert_eq!(found("Snake"), [0; 0]);
}

#[test]
fn a_public_games_page_names_a_preview_picture_and_a_private_ones_does_not() {
    for flags in [&["--public"][..], &[]] {
        let server = Server::start(flags);
        let user = server.user("teacher");
        super::tournaments::Tournament::new(&user, &[("house", "random,flood")]).play(&user);
        let tag = format!("content=\"{}\"", user.url("/api/games/picture?id=1"));
        assert_eq!(user.get("/games/1").text.contains(&tag), !flags.is_empty());
        let picture = image::load_from_memory(&user.get("/api/games/picture?id=1").bytes)
            .unwrap()
            .into_rgb8();
        assert_eq!(picture.dimensions(), (1200, 630));
        let middle = || picture.enumerate_pixels().filter(|(x, _, _)| (300..900).contains(x));
        assert!(
            middle().any(|(_, _, pixel)| pixel.0 == [0x48, 0x76, 0xEC]),
            "the blue snake is on the board"
        );
    }
}
