//! An old site carries on from where it stopped.

use serde_json::Value;

use super::{
    facts::Facts,
    sample::{GAMES_HELD, GAMES_PLAYED, Sample},
};
use crate::{
    releases::release::Release,
    support::{
        command::after_games,
        server::{Caller, PASSWORD},
    },
};

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

fn total(reader: &Caller, list: &str) -> i64 {
    number(&reader.get(list).ok()["total"])
}

#[test]
fn an_old_site_keeps_its_ban_and_its_invite_code_and_reuses_no_id() {
    for release in Release::all() {
        let facts = Facts::of(&release);
        let sample = Sample::of(&release);
        let server = sample.serve(GAMES_HELD);
        let guest = server.guest();
        server.login(&facts.banned_username, &facts.banned_password).refused(403, "banned");

        let players_before = total(&guest, "/api/rankings/players");
        let register = |invite: &str| {
            let form = [("username", "newcomer"), ("password", PASSWORD), ("invite", invite)];
            guest.post("/api/account/register", &form)
        };
        register("a guess").refused(403, "wrong_invite");
        let session = register(&facts.invite_code).ok();
        assert!(number(&session["user"]["id"]) > facts.last_user_id);
        let newcomer = server.bearer(&session["token"]);
        assert!(newcomer.bot("fn choose(game) { UP }") > facts.last_bot_id);

        // Triggers keep the total and the search index, and a migration could lose them.
        assert_eq!(total(&guest, "/api/rankings/players"), players_before + 1);
        assert_eq!(total(&guest, "/api/rankings/players?search=newcomer"), 1);
    }
}

#[test]
fn an_old_site_finishes_its_tournament_and_its_ladder_games() {
    for release in Release::all() {
        let facts = Facts::of(&release);
        let sample = Sample::of(&release);
        let games_of = |reader: &Caller, bot: i64| {
            total(reader, &format!("/api/games/list?kind=ladder&bot={bot}"))
        };
        let held = sample.serve(GAMES_HELD);
        let games_before: Vec<_> =
            facts.unsettled_bot_ids.iter().map(|&bot| games_of(&held.guest(), bot)).collect();
        drop(held);

        let server = sample.serve(GAMES_PLAYED);
        let guest = server.guest();
        let path = format!("/api/tournaments/get?id={}", facts.running_tournament_id);
        let tournament = after_games("the tournament to finish", || {
            Some(guest.get(&path).ok()).filter(|tournament| tournament["phase"] == "finished")
        });
        assert_eq!(number(&tournament["games_played"]), number(&tournament["games_planned"]));
        for (&bot, before) in facts.unsettled_bot_ids.iter().zip(games_before) {
            after_games("a ladder game", || (games_of(&guest, bot) > before).then_some(()));
        }
    }
}
