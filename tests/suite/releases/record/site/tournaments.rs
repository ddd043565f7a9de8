//! The sample's tournaments.

use serde_json::Value;
use time::{Duration, OffsetDateTime, format_description::well_known::Rfc3339};

use super::{
    accounts::{BANNED, DELETED, STUDENT1, STUDENT2, STUDENT3, STUDENT4, TEACHER},
    bots::Bots,
    sample_site::{SampleSite, id_of, text_of},
};
use crate::support::command::after_games;

pub fn hold_two_to_the_end(site: &SampleSite, bots: &Bots) {
    let entries = [
        (STUDENT1, bots.versioned),
        (STUDENT2, bots.fork),
        (STUDENT3, bots.forfeiting),
        (DELETED, bots.of_deleted_user),
    ];
    let round_robin = create(site, "期末赛", &[("collects_code", "true")], &entries);
    play_to_the_end(site, round_robin);
    remove_entrant(site, round_robin, STUDENT3);

    let options = [("format", "gauntlet"), ("house", "random,flood")];
    let entries = [(STUDENT4, bots.to_delete), (BANNED, bots.of_banned_user)];
    let gauntlet = create(site, "Finished gauntlet", &options, &entries);
    play_to_the_end(site, gauntlet);
}

pub fn create_an_open_one(site: &SampleSite, bots: &Bots) {
    let options = [("house", "dfs,strategist,king"), ("collects_code", "true")];
    let entries = [(STUDENT1, bots.shared), (STUDENT2, bots.settled), (STUDENT3, bots.forfeiting)];
    let open = create(site, "Open round robin", &options, &entries);
    remove_entrant(site, open, STUDENT3);
    site.post(
        TEACHER,
        "tournaments/add_organiser",
        &[("id", &open.to_string()), ("username", STUDENT1)],
    );

    let options =
        [("format", "knockout"), ("house", "random,flood,dfs"), ("holds_results", "true")];
    let half_revealed = create(site, "Held knockout", &options, &[(STUDENT2, bots.settled)]);
    play_to_the_end(site, half_revealed);
    site.post(
        TEACHER,
        "tournaments/reveal",
        &[("id", &half_revealed.to_string()), ("through", "0")],
    );
}

/// Entering times a turn of the bot, so it must come before the budget is raised. Gives the id.
pub fn create_a_slow_one(site: &SampleSite, bots: &Bots) -> i64 {
    let options = [("format", "gauntlet"), ("house", "random")];
    let entries = [(STUDENT2, bots.settled), (STUDENT4, bots.settling)];
    create(site, "Running gauntlet", &options, &entries)
}

/// The quick entrant's two games are played, and the slow one's are held.
pub fn start_the_slow_one(site: &SampleSite, id: i64) {
    start(site, id);
    after_games("the quick games", || (view(site, id)["games_played"] == 2).then_some(()));
}

/// Each entry is a username and a bot. Gives the id.
fn create(site: &SampleSite, name: &str, options: &[(&str, &str)], entries: &[(&str, i64)]) -> i64 {
    let deadline = (OffsetDateTime::now_utc() + Duration::DAY).format(&Rfc3339).unwrap();
    let required = [("name", name), ("deadline", &deadline), ("games_per_pairing", "2")];
    let tournament = site.post(TEACHER, "tournaments/create", &[&required, options].concat());
    let id = id_of(&tournament);
    let key = text_of(&tournament["key"]);
    for (username, bot) in entries {
        let form = [("id", &*id.to_string()), ("key", &key), ("bot", &bot.to_string())];
        site.post(username, "tournaments/enter", &form);
    }
    id
}

fn start(site: &SampleSite, id: i64) {
    site.post(TEACHER, "tournaments/start", &[("id", &id.to_string())]);
}

fn play_to_the_end(site: &SampleSite, id: i64) {
    start(site, id);
    after_games("a tournament to finish", || (view(site, id)["phase"] == "finished").then_some(()));
}

fn remove_entrant(site: &SampleSite, id: i64, username: &str) {
    let tournament = view(site, id);
    let standings = tournament["standings"].as_array().unwrap();
    let entrant = standings.iter().find(|placing| placing["username"] == username).unwrap();
    let form = [("id", &*id.to_string()), ("entrant", &id_of(entrant).to_string())];
    site.post(TEACHER, "tournaments/remove", &form);
}

fn view(site: &SampleSite, id: i64) -> Value {
    site.get(TEACHER, &format!("tournaments/get?id={id}"))
}
