//! Changing, seeding and reopening a tournament, and those who may.

use kob_protocol::Phase;

use super::{Tournament, from_now, lasting, nicknames};
use crate::support::{
    command::after_games,
    server::{STEADY, Server},
};

#[test]
fn an_update_changes_only_what_it_names_and_a_co_organiser_may_send_it() {
    let server = Server::start(&[]);
    let [teacher, helper] = ["teacher", "helper"].map(|name| server.user(name));
    let cup =
        Tournament::new(&teacher, &[("description", "Bring snacks"), ("house", "random,flood")]);
    cup.post(&teacher, "add_organiser", &[("username", "nobody")]).refused(404, "no_such_user");
    for _ in 0..2 {
        cup.post(&teacher, "add_organiser", &[("username", "HELPER")]).ok();
    }
    let in_ten_days = format!("{}T09:00:00+08:00", &from_now(864_000)[..10]);
    let renamed =
        cup.post(&helper, "update", &[("name", "Final"), ("deadline", &in_ten_days)]).ok();
    assert!(renamed["deadline"].as_str().unwrap().ends_with("T01:00:00Z"));
    let tournament = cup.view(&helper).tournament;
    assert_eq!(
        (&*tournament.name, &*tournament.description, tournament.key),
        ("Final", "Bring snacks", Some(cup.key.clone()))
    );
    assert_eq!(cup.post(&helper, "update", &[("description", "")]).ok()["description"], "");
    assert_eq!(helper.get("/api/tournaments/list").ok()["total"], 1);
    for what in ["delete", "add_organiser"] {
        cup.post(&helper, what, &[("username", "helper")]).refused(403, "not_your_tournament");
    }

    cup.play(&helper);
    cup.post(&helper, "update", &[("name", "Over")]).ok();
    cup.post(&helper, "update", &[("deadline", &from_now(60))]).refused(409, "already_started");
    cup.post(&helper, "update", &[("walls", "2")]).refused(409, "already_started");
    cup.post(&helper, "remove_organiser", &[("user", &helper.id.to_string())]).ok();
    cup.post(&helper, "update", &[("name", "Mine")]).refused(403, "not_your_tournament");
}

#[test]
fn one_with_a_lone_entrant_could_not_be_played_and_a_new_deadline_reopens_it() {
    let server = Server::start(&[]);
    let [teacher, late] = ["teacher", "late"].map(|name| server.user(name));
    let cup = Tournament::new(&teacher, &[]);
    cup.fill(&server, &[STEADY]);
    cup.post(&teacher, "update", &[("deadline", &from_now(2))]).ok();
    assert_eq!(cup.finished(&teacher)["could_not_be_played"], true);

    cup.post(&teacher, "update", &[("deadline", &from_now(600))]).ok();
    cup.enter(&late, late.bot(STEADY)).ok();
    let view = cup.play(&teacher);
    assert_eq!((view.games_played, view.tournament.could_not_be_played), (2, false));
}

#[test]
fn reopening_throws_the_results_away_and_keeps_the_entries() {
    let server = Server::start(&[]);
    let teacher = server.user("teacher");
    let cup = Tournament::new(
        &teacher,
        &[("format", "swiss"), ("walls", "0"), ("games_per_pairing", "20")],
    );
    let entrants = cup.fill(&server, &[&lasting(5), &lasting(3), &lasting(2)]);
    cup.post(&teacher, "start", &[]).ok();
    after_games("a game", || (cup.view(&teacher).games_played > 0).then_some(()));
    entrants[1].0.save(&entrants[1].1.to_string(), &lasting(9), 1);
    entrants[2].0.post("/api/bots/delete", &[("id", &entrants[2].1.to_string())]).ok();

    cup.post(&teacher, "reopen", &[("deadline", &from_now(600))]).ok();
    let open = cup.view(&teacher);
    assert_eq!(
        (open.tournament.phase, open.games_played, nicknames(&open)),
        (Phase::Open, 0, vec!["p1", "p2"])
    );
    assert_eq!(open.standings[1].player.bot.as_ref().unwrap().version, 2);
    let view = cup.play(&teacher);
    assert_eq!((nicknames(&view), view.games_played), (vec!["p2", "p1"], 20));
}

#[test]
fn the_top_of_an_earlier_tournament_is_entered_and_those_below_it_wait_as_reserves() {
    let server = Server::start(&[]);
    let [teacher, extra] = ["teacher", "extra"].map(|name| server.user(name));
    let league = Tournament::new(&teacher, &[("walls", "0")]);
    let entrants = league.fill(&server, &[&lasting(2), &lasting(3), &lasting(4), &lasting(5)]);
    let cup = Tournament::new(
        &teacher,
        &[("format", "knockout"), ("walls", "0"), ("collects_code", "true")],
    );
    cup.enter(&extra, extra.bot(STEADY)).ok();
    let seed = |top| {
        cup.post(&teacher, "seed", &[("by", "tournament"), ("source", &league.id), ("top", top)])
    };
    seed("3").refused(409, "source_not_final");
    league.play(&teacher);
    league.post(&teacher, "seed", &[("by", "ladder")]).refused(409, "not_seeded");
    seed("1").refused(400, "bad_top");

    seed("3").ok();
    assert_eq!(nicknames(&cup.view(&teacher)), ["p4", "p3", "p2", "extra"]);
    seed("").ok();
    assert_eq!(nicknames(&cup.view(&teacher)), ["extra"]);
    seed("2").ok();
    cup.post(&entrants[3].0, "leave", &[]).ok();
    seed("2").ok();
    let view = cup.play(&teacher);
    assert_eq!(nicknames(&view), ["p3", "p2"]);
    assert_eq!(cup.get(&extra, "get").ok()["own_entry"]["state"], "left_out");
    let archive = zip::ZipArchive::new(std::io::Cursor::new(cup.get(&teacher, "code").bytes));
    let code = std::io::read_to_string(archive.unwrap().by_index(0).unwrap()).unwrap();
    assert!(code.starts_with("// There is no code"), "{code}");
}

#[test]
fn seeds_come_from_the_ladder_with_its_versions_or_by_hand() {
    let server = Server::start(&[]);
    let [teacher, ranked] = ["teacher", "ranked"].map(|name| server.user(name));
    let cup = Tournament::new(&teacher, &[("format", "swiss")]);
    cup.fill(&server, &[STEADY, STEADY]);
    let bot = ranked.bot(STEADY).to_string();
    ranked.post("/api/ladder/enter", &[("bot", &bot)]).ok();
    cup.post(&teacher, "seed", &[("by", "ladder"), ("top", "3")]).ok();
    ranked.save(&bot, &lasting(2), 1);
    assert_eq!(nicknames(&cup.view(&teacher)), ["ranked", "p1", "p2"]);

    cup.post(&teacher, "seed", &[("by", "hand"), ("order", "2,x")]).refused(400, "bad_request");
    cup.post(&teacher, "seed", &[("by", "hand"), ("order", "2, 3")]).ok();
    assert_eq!(nicknames(&cup.view(&teacher)), ["p2", "ranked", "p1"]);
    let view = cup.play(&teacher);
    assert!(view.standings.iter().all(|placing| placing.player.bot.as_ref().unwrap().version == 1));
    cup.post(&teacher, "seed", &[("by", "ladder")]).refused(409, "already_started");

    let next = Tournament::new(&teacher, &[("format", "knockout")]);
    next.post(&teacher, "seed", &[("by", "tournament"), ("source", &cup.id), ("top", "3")]).ok();
    assert_eq!(
        next.view(&ranked).own_entry.unwrap().bot.unwrap().version,
        1,
        "version 2 was never published"
    );
}
