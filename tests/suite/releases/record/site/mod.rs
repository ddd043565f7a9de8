//! Makes the sample site by using it, and stores it with what it answers.

mod accounts;
mod bots;
mod database;
mod failures;
mod ladder;
mod live_games;
mod reads;
mod sample_site;
mod tournaments;

use self::{
    accounts::{BANNED, INVITE_CODE, STUDENT2},
    sample_site::SampleSite,
};
use crate::{
    releases::{binary::Binary, release::Release, site::facts::Facts},
    support::{postgres::Postgres, server::PASSWORD},
};

pub fn record(binary: &Binary, release: &Release, postgres: &Postgres) {
    let mut site = SampleSite::start(binary);
    let accounts = accounts::create(&mut site);
    let bots = bots::create(&site);
    let guest_token = live_games::play_finished_games(&site, &bots);
    failures::store_every_problem(&site);
    tournaments::hold_two_to_the_end(&site, &bots);
    tournaments::create_an_open_one(&site, &bots);
    let running_tournament_id = tournaments::create_a_slow_one(&site, &bots);
    ladder::settle_pause_and_leave(&site, &bots);
    let last_bot_id = bots::pause_one_and_delete_one(&site, &bots);
    let last_user_id = accounts::ban_one_and_delete_one(&site);
    accounts::require_an_invite(&site);

    // The first crash leaves the ladder unsettled.
    ladder::play_until_settling(&site, bots.settling);
    site.crash_and_restart_with_games_held();

    // The second crash leaves a tournament, the ladder and a live game unfinished.
    tournaments::start_the_slow_one(&site, running_tournament_id);
    ladder::return_as_placing(&site, bots.placing);
    ladder::check_states(&site, &bots);
    let unfinished_game = live_games::start_a_game(&site);
    site.server.kill();
    drop(unfinished_game);

    let signing_secret = database::store(&site, release, postgres);
    let facts = Facts {
        passwords: accounts.passwords,
        banned_username: BANNED.to_owned(),
        banned_password: PASSWORD.to_owned(),
        invite_code: INVITE_CODE.to_owned(),
        personal_token: accounts.personal_token,
        signing_secret,
        session_token: accounts.session_token,
        session_username: STUDENT2.to_owned(),
        guest_token,
        ended_session_token: accounts.ended_session_token,
        last_user_id,
        last_bot_id,
        running_tournament_id,
        unsettled_bot_ids: vec![bots.placing, bots.settling],
    };
    facts.save(release);
    reads::record(binary, release, &facts, &bots);
}
