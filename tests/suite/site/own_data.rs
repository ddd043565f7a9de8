//! Downloading and deleting one's data.

use std::io::{Cursor, read_to_string};

use serde_json::{Value, json};
use zip::ZipArchive;

use super::{ladder::FEEBLE, paired, tournaments::Tournament};
use crate::support::{
    command::json_lines,
    server::{PASSWORD, STEADY, Server},
};

#[test]
fn the_download_has_every_version_and_game_and_no_secret() {
    let server = Server::start(&[]);
    let user = server.user("小蛇");
    let other = server.user("other");
    let bot = user.bot(FEEBLE);
    user.save(&bot.to_string(), STEADY, 1);
    other.bot("// theirs");
    let tournament = Tournament::new(
        &user,
        &[("format", "gauntlet"), ("house", "random,flood"), ("games_per_pairing", "52")],
    );
    tournament.enter(&user, bot).ok();
    tournament.post(&user, "start", &[]).ok();
    tournament.finished(&user);

    let download = user.get("/api/account/export");
    let mut archive = ZipArchive::new(Cursor::new(&download.bytes)).unwrap();
    assert_eq!(archive.len(), 6);
    let mut read = |name: &str| read_to_string(archive.by_name(name).unwrap()).unwrap();
    assert_eq!([read("bots/1/v1.rhai"), read("bots/1/v2.rhai")], [FEEBLE, STEADY]);
    let account: Value = serde_json::from_str(&read("account.json")).unwrap();
    assert_eq!(
        [&account["user"]["username"], &account["tournaments"][0]["name"]],
        ["小蛇", "Class"]
    );
    let games = read("games.jsonl");
    assert!(json_lines(&games).iter().map(|game| game["id"].as_i64().unwrap()).eq(1..=104));
    std::fs::write(server.folder.path("games.jsonl"), games).unwrap();
    assert_eq!(server.folder.kob("judge games.jsonl").succeeded().lines().count(), 104);
    assert!(!download.text.contains("argon2"));
}

#[test]
fn deleting_an_account_leaves_others_their_games_and_standings() {
    let server = Server::start(&[]);
    let leaver = server.user("Leaver");
    let stayer = server.user("Stayer");
    let [(blue, game), _red] = paired([&leaver, &stayer]);
    blue.ask("resign", &game);
    blue.until("end");
    let secret = leaver.post("/api/bots/create", &[("title", "Leaver's"), ("code", STEADY)]).ok();
    let bot = secret["id"].as_i64().unwrap();
    let [finished, running] = [("flood", "2"), ("random,flood,dfs", "20")].map(|(house, games)| {
        let tournament =
            Tournament::new(&stayer, &[("house", house), ("games_per_pairing", games)]);
        tournament.enter(&leaver, bot).ok();
        tournament
    });
    finished.post(&stayer, "start", &[]).ok();
    let before = finished.finished(&stayer);
    running.post(&stayer, "start", &[]).ok();
    leaver.post("/api/ladder/enter", &[("bot", &bot.to_string())]).ok();
    let rating = stayer.rating();

    leaver
        .post("/api/account/delete", &[("password", "a guess")])
        .refused(403, "not_your_password");
    leaver.post("/api/account/delete", &[("password", PASSWORD)]).ok();
    leaver.get("/api/account/me").refused(401, "sign_in_required");
    assert_eq!(stayer.rating(), rating);
    assert_eq!(running.finished(&stayer)["standings"].as_array().unwrap().len(), 3);
    let after = finished.finished(&stayer);
    let points =
        |view: &Value| json!([view["standings"][0]["points"], view["standings"][1]["points"]]);
    assert_eq!(points(&after), points(&before));

    let games = stayer.all("/api/games/list?");
    assert_eq!(stayer.get("/api/games/list").ok()["total"], games.len());
    assert_eq!(games.last().unwrap()["id"], game["game"]);
    let seen = json!([
        games,
        after,
        stayer.all("/api/rankings/players?"),
        stayer.all("/api/rankings/bots?")
    ]);
    assert!(!seen.to_string().contains("Leaver"), "{seen}");
    assert!(server.user("Leaver").id > stayer.id);
}
