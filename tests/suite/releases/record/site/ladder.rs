//! Puts one of the sample's bots in each of the ladder's states.

use serde_json::Value;

use super::{
    accounts::{STUDENT2, STUDENT3, STUDENT4, TEACHER},
    bots::Bots,
    sample_site::SampleSite,
};
use crate::support::command::after_games;

pub fn settle_pause_and_leave(site: &SampleSite, bots: &Bots) {
    enter(site, STUDENT2, bots.settled);
    wait_for_state(site, bots.settled, "settled");
    enter(site, STUDENT3, bots.forfeiting);
    wait_for_state(site, bots.forfeiting, "paused");
    for bot in [bots.left, bots.placing] {
        enter(site, STUDENT2, bot);
        let games = || career(site, bot)["version_games"].as_i64().unwrap();
        after_games("two ladder games", || (games() >= 2).then_some(()));
        site.post(STUDENT2, "ladder/leave", &[("bot", &bot.to_string())]);
    }
}

/// The bot loses every game, so its rating stays uncertain. It would settle in 20 more games, so
/// the server must be stopped soon after this returns.
pub fn play_until_settling(site: &SampleSite, bot: i64) {
    enter(site, STUDENT4, bot);
    wait_for_state(site, bot, "settling");
}

pub fn return_as_placing(site: &SampleSite, bot: i64) {
    enter(site, STUDENT2, bot);
}

pub fn check_states(site: &SampleSite, bots: &Bots) {
    let expected = [
        (bots.placing, "placing"),
        (bots.settling, "settling"),
        (bots.settled, "settled"),
        (bots.forfeiting, "paused"),
        (bots.left, "left"),
    ];
    for (bot, state) in expected {
        assert_eq!(career(site, bot)["state"], state);
    }
}

fn enter(site: &SampleSite, owner: &str, bot: i64) {
    site.post(owner, "ladder/enter", &[("bot", &bot.to_string())]);
}

fn career(site: &SampleSite, bot: i64) -> Value {
    site.get(TEACHER, &format!("bots/profile?id={bot}"))["ladder"].take()
}

fn wait_for_state(site: &SampleSite, bot: i64, state: &str) {
    after_games(state, || (career(site, bot)["state"] == state).then_some(()));
}
