//! The sample's bots, with their versions and pins.

use super::{
    accounts::{BANNED, DELETED, STUDENT1, STUDENT2, STUDENT3, STUDENT4, TEACHER},
    sample_site::{SampleSite, id_of},
};

const FIRST_SAFE_MOVE: &str = "fn choose(game) { game.safe_moves().get(0) ?? UP }";
const ANY_SAFE_MOVE: &str = "// 随机走一步。\r\nfn choose(game) {\n\tlet moves = game.safe_moves();\n\t\
                             if moves.is_empty() { UP } else { moves[random(moves.len())] }\n}\n";
/// Live games are paced, so one of this bot's is over at once.
const CRASHING: &str = "fn choose(game) { if game.me.head.col == 1 { LEFT } else { RIGHT } }";
const THROWING: &str = "fn choose(game) { throw \"not written yet\" }";
const SLOW: &str = include_str!("slow_bot.rhai");

/// Their ids.
pub struct Bots {
    /// `STUDENT1`'s. Its last version does not compile.
    pub versioned: i64,
    pub shared: i64,
    /// `STUDENT2`'s.
    pub settled: i64,
    pub fork: i64,
    pub left: i64,
    pub placing: i64,
    /// `STUDENT3`'s.
    pub forfeiting: i64,
    pub paused_by_admin: i64,
    /// `STUDENT4`'s.
    pub settling: i64,
    pub to_delete: i64,
    pub of_banned_user: i64,
    pub of_deleted_user: i64,
}

pub fn create(site: &SampleSite) -> Bots {
    let form = [("title", "贪吃蛇"), ("description", "It's a \"first\" try"), ("code", CRASHING)];
    let versioned = id_of(&site.post(STUDENT1, "bots/create", &form));
    save_version(site, STUDENT1, versioned, ANY_SAFE_MOVE);
    add_pins(site, versioned);
    site.post(STUDENT1, "lessons/adopt", &[("bot", &versioned.to_string())]);
    let attempt = [("lesson", "safe-moves"), ("code", FIRST_SAFE_MOVE), ("passed", "true")];
    site.post(STUDENT1, "lessons/attempt", &attempt);
    let class = id_of(&site.post(TEACHER, "classes/create", &[("name", "Autumn")])).to_string();
    let roster = format!("username,name\n{STUDENT1},小明");
    site.post(TEACHER, "classes/import", &[("id", &class), ("roster", &roster)]);
    site.post(STUDENT1, "classes/join", &[("id", &class)]);
    let deadline = crate::site::tournaments::from_now(3600);
    let terms = [
        ("class", &*class),
        ("name", "作业"),
        ("deadline", &deadline),
        ("house", "random"),
        ("games", "1"),
        ("pass_mark", "50"),
    ];
    let assignment = id_of(&site.post(TEACHER, "assignments/create", &terms)).to_string();
    site.post(
        STUDENT1,
        "assignments/submit",
        &[("id", &assignment), ("bot", &versioned.to_string())],
    );
    let student = id_of(&site.get(STUDENT1, "account/me")).to_string();
    let comment = [
        ("id", &*class),
        ("user", &student),
        ("topic", &assignment),
        ("line", "2"),
        ("text", "Look further"),
    ];
    site.post(TEACHER, "classes/comment", &comment);

    let shared = create_bot(site, STUDENT1, "Shared", CRASHING);
    site.post(STUDENT1, "bots/share", &[("id", &shared.to_string()), ("shared", "true")]);

    Bots {
        versioned,
        shared,
        settled: create_bot(site, STUDENT2, "Settled", ANY_SAFE_MOVE),
        fork: id_of(&site.post(STUDENT2, "bots/fork", &[("id", &shared.to_string())])),
        left: create_bot(site, STUDENT2, "Left", SLOW),
        placing: create_bot(site, STUDENT2, "Placing", SLOW),
        forfeiting: create_bot(site, STUDENT3, "Forfeiting", THROWING),
        paused_by_admin: create_bot(site, STUDENT3, "Paused by an admin", FIRST_SAFE_MOVE),
        settling: create_bot(site, STUDENT4, "Settling", SLOW),
        to_delete: create_bot(site, STUDENT4, "Deleted", CRASHING),
        of_banned_user: create_bot(site, BANNED, "Banned user's", FIRST_SAFE_MOVE),
        of_deleted_user: create_bot(site, DELETED, "Deleted user's", FIRST_SAFE_MOVE),
    }
}

/// It comes after the bots have played, and gives the highest id that a bot has had.
pub fn pause_one_and_delete_one(site: &SampleSite, bots: &Bots) -> i64 {
    save_version(site, STUDENT1, bots.versioned, "fn choose(game) {\n    let way = UP；\n}");
    let paused = bots.paused_by_admin.to_string();
    site.post(TEACHER, "admin/pause_bot", &[("id", &paused), ("paused", "true")]);
    let newest = create_bot(site, STUDENT4, "Never used", CRASHING);
    for bot in [bots.to_delete, newest] {
        site.post(STUDENT4, "bots/delete", &[("id", &bot.to_string())]);
    }
    newest
}

pub fn create_bot(site: &SampleSite, owner: &str, title: &str, code: &str) -> i64 {
    id_of(&site.post(owner, "bots/create", &[("title", title), ("code", code)]))
}

/// Changes the code alone, and gives the bot.
pub fn save_version(site: &SampleSite, owner: &str, bot: i64, code: &str) -> serde_json::Value {
    let old = site.get(owner, &format!("bots/get?id={bot}"));
    let form = [
        ("id", &*bot.to_string()),
        ("title", old["title"].as_str().unwrap()),
        ("description", old["description"].as_str().unwrap()),
        ("base_version", &old["version"].to_string()),
        ("code", code),
    ];
    site.post(owner, "bots/update", &form)
}

fn add_pins(site: &SampleSite, bot: i64) {
    let border = "1".repeat(14);
    let inner_rows = format!("1{}1", "0".repeat(12)).repeat(11);
    let map = format!("{border}{inner_rows}{border}");
    let bot = bot.to_string();

    let first_turn = format!("{map}#11#1#()#1#12#()");
    site.post(
        STUDENT1,
        "pins/create",
        &[("bot", &bot), ("position", &first_turn), ("accepted", "0")],
    );

    let later_turn_of_seat_b = format!("{map}#1#12#(223)#11#1#(001)");
    let form = [
        ("bot", &*bot),
        ("name", "别撞墙"),
        ("position", &later_turn_of_seat_b),
        ("accepted", "23"),
        ("seed", "9007199254740991"),
        ("memory", r#"{"heading":3,"visited":[1,2.5,"x"]}"#),
    ];
    site.post(STUDENT1, "pins/create", &form);
}
