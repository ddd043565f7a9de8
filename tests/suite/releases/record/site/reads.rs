//! Chooses the reads of the sample site, and records the release's replies.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{
    accounts::{STUDENT1, STUDENT2, STUDENT3, STUDENT4, TEACHER},
    bots::Bots,
    sample_site::id_of,
};
use crate::{
    releases::{
        binary::Binary,
        record::bots::HOUSE_BOTS,
        release::Release,
        site::{
            facts::{Facts, GUEST, PERSONAL_TOKEN},
            replies::{REPLIES, RecordedRead, fetch},
            sample::{GAMES_HELD, Sample},
        },
    },
    support::server::Caller,
};

/// Fields that promise nothing: an error's wording, the machine's cores, an estimate, and the
/// backups and sign-ins that a test makes by reading.
const UNSTABLE_FIELDS: [&str; 5] =
    ["backups", "sessions", "message", "runner_cores", "seconds_left"];

fn remove_unstable_fields(value: &mut Value) {
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|field, _| !UNSTABLE_FIELDS.contains(&field.as_str()));
        fields.values_mut().for_each(remove_unstable_fields);
    }
}

struct Recorder {
    callers: BTreeMap<String, Caller>,
    reads: Vec<RecordedRead>,
}

impl Recorder {
    /// `endpoint` is what follows `/api/`. Gives the reply's body.
    fn read(&mut self, caller: &str, endpoint: &str) -> Value {
        let path = format!("/api/{endpoint}");
        let mut reply = fetch(&self.callers[caller], &path);
        // Any other status means that the read is written wrongly.
        assert!(
            [200, 401, 403, 404, 409].map(Value::from).contains(&reply["status"]),
            "{path}: {reply}"
        );
        remove_unstable_fields(&mut reply["body"]);
        let body = reply["body"].clone();
        self.reads.push(RecordedRead { caller: caller.to_owned(), path, reply });
        body
    }

    /// Reads the first page of a list, and gives the ids on it.
    fn read_ids(&mut self, caller: &str, endpoint: &str) -> Vec<i64> {
        self.read(caller, endpoint)["items"].as_array().unwrap().iter().map(id_of).collect()
    }

    /// Records only the length of a list, which a trigger keeps. Its items would fill the file.
    fn read_total(&mut self, filter: &str) {
        self.read(GUEST, &format!("games/list?{filter}&page=99"));
    }
}

pub fn record(binary: &Binary, release: &Release, facts: &Facts, bots: &Bots) {
    let sample = Sample::on_sqlite(release);
    let server = binary.serve(&sample.database_url, GAMES_HELD);
    let mut recorder = Recorder { callers: facts.callers(&server), reads: Vec::new() };
    read_accounts(&mut recorder, facts);
    read_bots(&mut recorder, facts, bots);
    read_rankings(&mut recorder, facts);
    read_games(&mut recorder);
    read_game_lists(&mut recorder, facts, bots);
    read_tournaments(&mut recorder);
    release.write_json_lines(REPLIES, &recorder.reads);
}

fn read_accounts(recorder: &mut Recorder, facts: &Facts) {
    for caller in facts.passwords.keys().map(String::as_str).chain([GUEST, PERSONAL_TOKEN]) {
        recorder.read(caller, "account/me");
    }
    recorder.read(GUEST, "account/registration");
    recorder.read(STUDENT1, "tokens/list");
    recorder.read(STUDENT1, "account/export");
    // The first is the pattern that stands in for a picture, and the second is an upload.
    recorder.read(GUEST, "account/avatar?id=1");
    recorder.read(GUEST, "account/avatar?id=2");
    recorder.read(TEACHER, "admin/users");
    recorder.read(TEACHER, "admin/users?search=STUDENT");
    recorder.read(TEACHER, "admin/overview");
    recorder.read(STUDENT1, "admin/users");
}

fn read_bots(recorder: &mut Recorder, facts: &Facts, bots: &Bots) {
    for owner in [STUDENT1, STUDENT2, STUDENT3, STUDENT4] {
        recorder.read(owner, "bots/playable");
        for bot in recorder.read_ids(owner, "bots/list") {
            recorder.read(owner, &format!("bots/profile?id={bot}"));
            let versions = recorder.read(owner, &format!("bots/versions?id={bot}"));
            for version in 1..versions["total"].as_i64().unwrap() {
                recorder.read(owner, &format!("bots/version?id={bot}&version={version}"));
            }
        }
    }
    recorder.read(PERSONAL_TOKEN, &format!("pins/list?bot={}", bots.versioned));
    // It has the key to the drafts in that user's browser.
    recorder.read(STUDENT1, "lessons/progress");
    for path in [
        "classes/members?id=1",
        "assignments/results?id=1",
        "assignments/submission?id=1",
        "assignments/game?submission=1&number=0",
    ] {
        recorder.read(TEACHER, path);
    }
    recorder.read(STUDENT1, &format!("workshop/open?id={}", bots.versioned));
    recorder.read(TEACHER, "bots/partners");
    for bot in
        [bots.shared, bots.versioned, bots.to_delete, bots.of_deleted_user, facts.last_bot_id]
    {
        recorder.read(STUDENT2, &format!("bots/get?id={bot}"));
    }
    for bot in [bots.forfeiting, bots.of_banned_user] {
        recorder.read(GUEST, &format!("bots/profile?id={bot}"));
    }
}

fn read_rankings(recorder: &mut Recorder, facts: &Facts) {
    recorder.read(GUEST, "rankings/players");
    recorder.read(STUDENT2, "rankings/players?mine=true");
    // 号小蛇, which is long enough for SQLite's index, and 小蛇, which is not.
    recorder.read(GUEST, "rankings/players?search=%E5%8F%B7%E5%B0%8F%E8%9B%87");
    recorder.read(GUEST, "rankings/players?search=%E5%B0%8F%E8%9B%87");
    recorder.read(GUEST, "rankings/players?search=student");
    recorder.read(GUEST, "rankings/bots");
    recorder.read(GUEST, "rankings/bots?search=settl");
    for user in 1..=facts.last_user_id {
        recorder.read(GUEST, &format!("players/get?id={user}"));
    }
    for name in HOUSE_BOTS {
        recorder.read(GUEST, &format!("bots/profile?id=house:{name}"));
    }
}

/// Every live game, and one in ten of the others, which are much alike.
fn read_games(recorder: &mut Recorder) {
    let guest = &recorder.callers[GUEST];
    let finished = guest.all("/api/games/list?");
    let newest = id_of(&finished[0]);
    // A list leaves out the unfinished game, which may be newer than any that it has.
    for id in 1..=newest + 1 {
        let listed = finished.iter().find(|game| id_of(game) == id);
        if id % 10 == 0 || listed.is_none_or(|game| game["kind"] == "live") {
            // Only the owner of the failing bots is told why they failed.
            recorder.read(STUDENT3, &format!("games/get?id={id}"));
        }
    }
    for id in [1, newest] {
        recorder.read(GUEST, &format!("games/download?id={id}"));
    }
    recorder.read(GUEST, "games/live");
}

fn read_game_lists(recorder: &mut Recorder, facts: &Facts, bots: &Bots) {
    recorder.read(GUEST, "games/list");
    recorder.read(GUEST, "games/list?kind=tournament");
    recorder.read(GUEST, "games/list?username=STUDENT1&kind=live");
    recorder.read(GUEST, &format!("games/list?bot={}&lost=true", bots.forfeiting));
    recorder.read(GUEST, "games/list?pairing=1-2");

    let users = (1..=facts.last_user_id).map(|user| format!("player={user}"));
    let own_bots = [bots.shared, bots.settled, bots.to_delete].map(|bot| format!("bot={bot}"));
    let house_bots = ["random", "flood"].map(|name| format!("bot=house:{name}"));
    for whose in users.chain(own_bots).chain(house_bots) {
        recorder.read_total(&whose);
        recorder.read_total(&format!("{whose}&lost=true"));
    }
    for kind in ["live", "ladder", "tournament"] {
        recorder.read_total(&format!("kind={kind}"));
    }
}

fn read_tournaments(recorder: &mut Recorder) {
    recorder.read(STUDENT1, "tournaments/list");
    for id in recorder.read_ids(TEACHER, "tournaments/list") {
        for caller in [TEACHER, GUEST] {
            recorder.read(caller, &format!("tournaments/get?id={id}"));
            recorder.read(caller, &format!("tournaments/csv?id={id}"));
        }
        recorder.read(TEACHER, &format!("tournaments/code?id={id}"));
    }
}
