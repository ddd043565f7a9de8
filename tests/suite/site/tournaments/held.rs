//! Results that are held back or private, and the show that reveals them.

use kob_protocol::{ShowStage, ShowState};
use serde_json::Value;

use super::{Tournament, lasting, nicknames};
use crate::support::{
    command::eventually,
    server::{Caller, Server},
};

/// A knockout of four on an empty map.
fn cup(
    server: &Server,
    teacher: &Caller,
    option: &str,
    turns: [usize; 4],
) -> (Tournament, Vec<(Caller, i64)>) {
    let cup = Tournament::new(teacher, &[("format", "knockout"), ("walls", "0"), (option, "true")]);
    let entrants = cup.fill(server, &turns.map(lasting).each_ref().map(String::as_str));
    cup.play(teacher);
    (cup, entrants)
}

fn games_listed(user: &Caller) -> Value {
    user.get("/api/games/list").ok()["total"].clone()
}

/// Every reply that could have a result in it, without what differs between any two sites.
fn all_that_can_be_read(user: &Caller) -> Vec<String> {
    let paths = [
        "tournaments/get?id=1",
        "tournaments/csv?id=1",
        "tournaments/show?id=1",
        "tournaments/games?id=1&first=1&second=4",
        "tournaments/games?id=1&first=1&second=2",
        "tournaments/games?id=1&first=3&second=4",
        "games/list",
        "games/list?pairing=1-4",
        "games/list?bot=1",
        "games/list?player=2",
        "games/get?id=1",
        "games/download?id=1",
        "games/picture?id=1",
        "bots/profile?id=1",
        "rankings/players",
    ];
    let read = |path| {
        let reply = user.get(&format!("/api/{path}"));
        let Ok(mut json) = serde_json::from_str::<Value>(&reply.text) else { return reply.text };
        for tournament in ["", "/tournament"] {
            if let Some(fields) = json.pointer_mut(tournament).and_then(Value::as_object_mut) {
                fields.retain(|name, _| !["key", "deadline"].contains(&&**name));
            }
        }
        json.to_string()
    };
    let storage = user.get("/api/account/storage").ok()["used"].clone();
    paths
        .map(read)
        .into_iter()
        .chain([format!("{} {}", storage["games"], storage["tournaments"])])
        .collect()
}

#[test]
fn two_sites_whose_held_results_differ_give_the_same_replies() {
    let read = |turns| {
        let server = Server::start(&[]);
        let teacher = server.user("teacher");
        let (_, entrants) = cup(&server, &teacher, "holds_results", turns);
        let export = zip::ZipArchive::new(std::io::Cursor::new(
            entrants[0].0.get("/api/account/export").bytes,
        ));
        assert_eq!(export.unwrap().by_name("games.jsonl").unwrap().size(), 0);
        [all_that_can_be_read(&teacher), all_that_can_be_read(&entrants[0].0)]
    };
    assert_eq!(read([5, 4, 3, 2]), read([2, 3, 3, 5]));
}

#[test]
fn results_are_revealed_match_by_match_and_a_repeated_request_reveals_no_more() {
    let mut server = Server::start(&[]);
    let teacher = server.user("teacher");
    let (cup, _) = cup(&server, &teacher, "holds_results", [2, 3, 4, 5]);
    assert_eq!(cup.view(&teacher).next_to_reveal, Some(0));
    cup.post(&teacher, "reveal", &[("through", "9")]).refused(409, "match_not_played");
    for _ in 0..2 {
        cup.post(&teacher, "reveal", &[("through", "0")]).ok();
    }
    server.restart();
    let teacher = teacher.at(&server);
    let view = cup.view(&teacher);
    let semi_finals = &view.draw.rounds[0].matches;
    assert_eq!((semi_finals[0].points, semi_finals[1].points), (Some([0.0, 2.0]), None));
    assert_eq!(view.draw.rounds[1].matches[0].sides, [semi_finals[0].winner, None]);
    eventually("its games to be listed", || (games_listed(&teacher) == 2).then_some(()));

    cup.post(&teacher, "reveal", &[]).ok();
    let view = cup.view(&teacher);
    assert_eq!(
        (nicknames(&view), view.tournament.holds_results),
        (vec!["p4", "p3", "p2", "p1"], false)
    );
    eventually("all games to be listed", || (games_listed(&teacher) == 8).then_some(()));
    cup.post(&teacher, "update", &[("holds_results", "true")]).refused(409, "already_started");
}

#[test]
fn the_show_gives_out_a_game_as_it_plays_and_a_result_when_it_is_shown() {
    let mut server = Server::start(&[]);
    let teacher = server.user("teacher");
    let (cup, entrants) = cup(&server, &teacher, "holds_results", [12, 3, 4, 13]);
    let go = |teacher: &Caller, step: i32, to: &str| -> ShowState {
        serde_json::from_value(
            cup.post(teacher, "move_show", &[("step", &step.to_string()), ("to", to)]).ok(),
        )
        .unwrap()
    };
    assert_eq!(go(&teacher, 0, "next").stage, ShowStage::Introduction);
    assert_eq!(
        go(&teacher, 0, "next").stage,
        ShowStage::Introduction,
        "a repeated move does nothing"
    );
    let game = go(&teacher, 1, "next").game.unwrap();
    assert!(
        game.record.steps.len() < 11 && game.record.loser.is_none() && game.record.reason.is_none()
    );
    assert_eq!(cup.view(&entrants[0].0).draw.rounds[0].matches[0].winner, None);

    server.execute_sql("UPDATE tournaments SET show_moved_at = show_moved_at - 60000");
    server.restart();
    let (teacher, phone) = (teacher.at(&server), entrants[0].0.at(&server));
    let followed: ShowState = serde_json::from_value(cup.get(&phone, "show").ok()).unwrap();
    assert!(
        followed.game.unwrap().record.loser.is_some()
            && followed.current.unwrap().summary.winner.is_none()
    );
    assert_eq!(go(&teacher, 2, "next").current.unwrap().summary.points, Some([0.0, 2.0]));
    assert_eq!(cup.view(&phone).next_to_reveal, Some(1));
    assert_eq!(go(&teacher, 3, "start").draw.rounds[0].matches[0].winner, None);
    assert_eq!(cup.view(&phone).next_to_reveal, Some(1), "going back hides nothing again");

    assert!(go(&teacher, 4, "next_round").current.unwrap().is_for_third_place);
    let podium = go(&teacher, 5, "next_round");
    assert_eq!((podium.stage, podium.tournament.holds_results), (ShowStage::Podium, false));
    assert_eq!(podium.standings[0].player.nickname.as_deref(), Some("p4"));
    assert!(podium.standings.iter().all(|placing| placing.username.is_none()));
}

#[test]
fn a_private_tournament_is_seen_by_its_entrants_alone_until_its_organiser_opens_it() {
    let server = Server::start(&["--public"]);
    let [teacher, stranger] = ["teacher", "stranger"].map(|name| server.user(name));
    let (cup, entrants) = cup(&server, &teacher, "private", [2, 3, 4, 5]);
    for what in ["get", "csv", "show", "games"] {
        let path = format!("/api/tournaments/{what}?id=1&first=1&second=4&key={}", cup.key);
        stranger.get(&path).refused(403, "results_private");
        server.guest().get(&path).refused(401, "sign_in_required");
        assert_eq!(entrants[1].0.get(&path).status, 200);
    }
    let failures = |user: &Caller| {
        user.get("/api/tournaments/games?id=1&first=1&second=4").text.contains("enough")
    };
    assert!(failures(&entrants[0].0) && !failures(&entrants[3].0) && !failures(&teacher));
    assert_eq!(games_listed(&teacher), 0);

    cup.post(&teacher, "update", &[("private", "false")]).ok();
    assert_eq!(nicknames(&cup.view(&stranger))[0], "p4");
    eventually("its games to be listed", || (games_listed(&stranger) == 8).then_some(()));
}

#[test]
fn neither_a_removal_during_the_show_nor_reopening_after_a_rehearsal_gives_a_result_away() {
    let server = Server::start(&[]);
    let teacher = server.user("teacher");
    let league = Tournament::new(&teacher, &[("holds_results", "true")]);
    league.fill(&server, &[&lasting(2), &lasting(3), &lasting(4)]);
    league.play(&teacher);
    for step in ["0", "1", "2"] {
        league.post(&teacher, "move_show", &[("step", step), ("to", "next")]).ok();
    }
    league.post(&teacher, "remove", &[("entrant", "1")]).ok();
    let show: ShowState = serde_json::from_value(league.get(&teacher, "show").ok()).unwrap();
    assert_eq!((show.stage, show.current.unwrap().results), (ShowStage::Overview, vec![]));

    league.post(&teacher, "reveal", &[]).ok();
    league.post(&teacher, "reopen", &[("deadline", &super::from_now(600))]).ok();
    assert!(league.play(&teacher).standings.iter().all(|placing| placing.results.games() == 0));
}
