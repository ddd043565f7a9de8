//! Knockouts and Swiss rounds, played by the real scheduler.

use std::collections::HashSet;

use kob_protocol::{Draw, MatchGame, TournamentView};

use super::{Tournament, lasting, nicknames};
use crate::support::{
    command::after_games,
    server::{Caller, PASSWORD, STEADY, Server},
};

fn games_between(
    tournament: &Tournament,
    user: &Caller,
    view: &TournamentView,
    rows: [usize; 2],
) -> Vec<MatchGame> {
    let [first, second] = rows.map(|row| view.standings[row].id);
    let path = format!("/api/tournaments/games?id={}&first={first}&second={second}", tournament.id);
    serde_json::from_value(user.get(&path).ok()).unwrap()
}

#[test]
fn a_knockout_ranks_everyone_and_a_tie_goes_to_the_higher_seed_after_five_more_maps() {
    let server = Server::start(&[]);
    let teacher = server.user("teacher");
    let cup = Tournament::new(&teacher, &[("format", "knockout"), ("walls", "0")]);
    let codes = [9, 2, 3, 4, 5, 9].map(lasting);
    cup.fill(&server, &codes.each_ref().map(String::as_str));
    let view = cup.play(&teacher);

    assert_eq!(nicknames(&view), ["p1", "p6", "p5", "p2", "p3", "p4"]);
    assert_eq!(
        view.standings.iter().map(|placing| placing.rank).collect::<Vec<_>>(),
        [1, 2, 3, 4, 5, 5]
    );
    assert_eq!(view.draw.rounds[0].matches.iter().filter(|each| each.is_bye).count(), 2);
    assert_eq!((view.games_played, view.games_planned), (22, 22));
    assert_eq!(teacher.get("/api/games/list").ok()["total"], 22);

    let the_final = games_between(&cup, &teacher, &view, [1, 0]);
    let seeds: HashSet<_> = the_final.iter().map(|game| game.record.seed.unwrap().bits()).collect();
    assert_eq!((the_final.len(), seeds.len()), (12, 6));
    assert_eq!(the_final[0].record.map.walls().len(), 2 * 14 + 2 * 11);
    let earlier = games_between(&cup, &teacher, &view, [0, 2]);
    assert!(
        !seeds.contains(&earlier[0].record.seed.unwrap().bits()),
        "each round has its own maps"
    );
}

#[test]
fn a_knockout_and_a_swiss_go_on_through_restarts() {
    let mut server = Server::start(&[]);
    let mut teacher = server.user("teacher");
    let [cup, swiss] = ["knockout", "swiss"].map(|format| {
        Tournament::new(
            &teacher,
            &[("format", format), ("games_per_pairing", "8"), ("house", "random")],
        )
    });
    for (user, bot) in cup.fill(&server, &[STEADY; 6]) {
        swiss.enter(&user, bot).ok();
    }
    cup.post(&teacher, "start", &[]).ok();
    swiss.post(&teacher, "start", &[]).ok();
    for at_least in [1, 30] {
        after_games("games", || (swiss.view(&teacher).games_played >= at_least).then_some(()));
        server.restart();
        teacher = teacher.at(&server);
    }
    cup.finished(&teacher);
    swiss.finished(&teacher);

    let (cup_view, swiss_view) = (cup.view(&teacher), swiss.view(&teacher));
    assert_eq!(
        cup_view.standings.iter().map(|placing| placing.rank).collect::<Vec<_>>(),
        [1, 2, 3, 4, 5, 5, 5]
    );
    assert_eq!((swiss_view.draw.round_count, swiss_view.games_played), (3, 3 * 3 * 8));
    assert_eq!(
        teacher.get("/api/games/list").ok()["total"],
        cup_view.games_played + swiss_view.games_played
    );
    assert_eq!(swiss_view.standings.iter().map(|placing| placing.points).sum::<f64>(), 12.0);
    let mut pairs = HashSet::new();
    for round in 1..=3 {
        let view = teacher.get(&format!("/api/tournaments/get?id={}&round={round}", swiss.id)).ok();
        let draw: Draw = serde_json::from_value(view["draw"].clone()).unwrap();
        for mut each in draw.rounds[0].matches.clone() {
            each.sides.sort();
            assert!(pairs.insert(each.sides), "a pairing or a bye was repeated");
        }
    }
    assert_eq!(pairs.len(), 12);
    assert!(swiss.get(&teacher, "csv").text.lines().next().unwrap().ends_with(",\"buchholz\""));
}

#[test]
fn an_entrant_who_goes_in_the_middle_of_a_knockout_forfeits_and_keeps_a_place_in_the_bracket() {
    const ENDLESS_BUDGET: [&str; 2] = ["--budget", "1000000000"];
    let mut server = Server::start(&ENDLESS_BUDGET);
    let teacher = server.user("teacher");
    let cup = Tournament::new(
        &teacher,
        &[("format", "knockout"), ("walls", "0"), ("games_per_pairing", "20")],
    );
    let endless = "fn choose(game) { if game.turn > 1 { loop {} } game.safe_moves()[0] }";
    let entrants = cup.fill(&server, &[endless, endless, &lasting(4), &lasting(3)]);
    cup.post(&teacher, "start", &[]).ok();
    cup.post(&teacher, "remove", &[("entrant", "1")]).ok();
    entrants[1].0.post("/api/account/delete", &[("password", PASSWORD)]).ok();
    server.restart_without(&ENDLESS_BUDGET);

    let teacher = teacher.at(&server);
    cup.finished(&teacher);
    let view = cup.view(&teacher);
    assert_eq!(nicknames(&view)[..2], ["p3", "p4"]);
    assert!(view.standings[2..].iter().all(|placing| placing.is_removed));
    assert_eq!(view.games_played, 20);
}

#[test]
fn a_tournament_is_deleted_while_its_games_are_being_stored() {
    let server = Server::start(&[]);
    let teacher = server.user("teacher");
    let bot = teacher.bot(&lasting(2));
    for format in ["round_robin", "knockout", "swiss", "round_robin"] {
        let doomed = Tournament::new(
            &teacher,
            &[("format", format), ("house", "random,flood"), ("games_per_pairing", "20")],
        );
        doomed.enter(&teacher, bot).ok();
        doomed.post(&teacher, "start", &[]).ok();
        after_games("a game", || (doomed.view(&teacher).games_played > 0).then_some(()));
        doomed.post(&teacher, "delete", &[("games", "true")]).ok();
    }
    let last = Tournament::new(&teacher, &[("house", "random")]);
    last.enter(&teacher, bot).ok();
    assert_eq!(last.play(&teacher).games_played, 2);
    assert_eq!(teacher.get("/api/games/list").ok()["total"], 2);
    assert!(!server.log().contains("ERROR"), "{}", server.log());
}
