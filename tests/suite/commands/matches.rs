use serde_json::json;

use crate::support::command::{Folder, json_lines};

#[test]
fn each_map_is_played_from_both_seats_and_the_records_agree_with_the_score() {
    let folder = Folder::with(&[]);
    let report =
        folder.kob("match house:flood house:random --games 60 --seed 1 --json --records r").json();
    let records = json_lines(&folder.read("r"));
    let verdicts = json_lines(&folder.kob("judge r").out);
    for pair in records.chunks(2) {
        assert_eq!(pair[0]["map"], pair[1]["map"]);
        assert_eq!([&pair[0]["a_name"], &pair[1]["b_name"]], ["house:flood"; 2]);
    }
    assert_ne!(records[0]["map"], records[2]["map"]);
    assert!(
        records
            .iter()
            .zip(&verdicts)
            .all(|(r, v)| r["loser"] == v["loser"] && r["reason"] == "crash")
    );

    let lost_by = |seats: [&str; 2]| {
        records.iter().zip(seats.iter().cycle()).filter(|(r, s)| r["loser"] == **s).count()
    };
    let counted = [60, lost_by(["B", "A"]), lost_by(["A", "B"]), lost_by(["all"; 2])];
    assert_eq!(
        json!(["games", "wins", "losses", "draws"].map(|name| &report[name])),
        json!(counted)
    );
    let [low, high] = [0, 1].map(|end| report["score_interval"][end].as_f64().unwrap());
    assert!(0.5 < low && low < high && high <= 1.0);
}

#[test]
fn a_seed_repeats_a_match_with_any_number_of_jobs() {
    let folder = Folder::with(&[]);
    let play = |jobs| {
        let line = "match house:king house:strategist --games 6 --seed 5 --budget 20000 --json --records r";
        (folder.kob(&format!("{line} --jobs {jobs}")).json(), folder.read("r"))
    };
    assert_eq!(play(1), play(5));
}

#[test]
fn each_house_bot_beats_random_and_never_forfeits() {
    for (house, games) in
        [("flood", 200), ("dfs", 20), ("strategist", 10), ("king", 10), ("emperor", 4)]
    {
        let line = format!(
            "match house:{house} house:random --games {games} --seed 1 --budget 200000 --json"
        );
        let report = Folder::with(&[]).kob(&line).json();
        assert!(
            report["wins"].as_u64() >= Some(games * 8 / 10)
                && report["bots"][0]["forfeits"] == json!({}),
            "{report}"
        );
    }
}

#[test]
fn a_forfeit_is_a_result() {
    let folder = Folder::with(&[(
        "b.rhai",
        "fn choose(game) { if game.turn < 2 { game.safe_moves()[0] } }",
    )]);
    let ran = folder.kob("match b.rhai house:flood --games 4 --seed 1 --records r");
    assert!(ran.status == 0 && ran.out.contains("b.rhai: forfeits: 4 bot_error"), "{ran:?}");
    assert_eq!(ran.err.matches("`choose` returned nothing").count(), 1);
    let first = &json_lines(&folder.read("r"))[0];
    assert_eq!(
        json!([first["loser"], first["reason"], first["a_steps"].as_str().unwrap().len()]),
        json!(["A", "bot_error", 1])
    );
}

#[test]
fn a_program_plays_as_the_bot_that_it_wraps() {
    let folder = Folder::with(&[("b.rhai", kob_protocol::STARTER_CODE)]);
    let steps = |bot: &str| {
        folder
            .kob(&format!("match {bot} house:flood --games 4 --seed 3 --json --records r"))
            .json();
        let records = json_lines(&folder.read("r"));
        records.iter().map(|game| json!([game["a_steps"], game["b_steps"]])).collect::<Vec<_>>()
    };
    assert_eq!(steps("'exec:kob bot b.rhai'"), steps("b.rhai"));
}

#[test]
fn a_program_that_does_not_answer_forfeits() {
    for (command, reason) in
        [("true", "bot_error"), ("yes up", "bot_error"), ("sleep 30", "timeout")]
    {
        let line = format!("match 'exec:{command}' house:random --games 1 --exec-timeout 1 --json");
        assert_eq!(
            Folder::with(&[]).kob(&line).json()["bots"][0]["forfeits"],
            json!({ reason: 1 })
        );
    }
}

#[test]
fn sprt_stops_once_the_answer_is_clear() {
    for (bots, verdict) in
        [("house:flood house:random", "stronger"), ("house:random house:flood", "not_stronger")]
    {
        let report = Folder::with(&[]).kob(&format!("match {bots} --sprt --seed 1 --json")).json();
        assert!(report["sprt"] == verdict && report["games"].as_u64() < Some(100), "{report}");
    }
}

#[test]
fn one_game_can_be_drawn() {
    let picture = Folder::with(&[]).kob("match house:flood house:random --show --seed 1").out;
    assert_eq!(picture.lines().nth(1), Some(&*"##".repeat(14)));
    assert!(picture.contains("AA") && picture.contains("BB"));
}

#[test]
fn bad_input_is_status_1_and_bad_usage_status_2() {
    let folder = Folder::with(&[("b.rhai", "fn choose(")]);
    folder.kob("match b.rhai house:flood").failed(1, "b.rhai:1:");
    folder
        .kob("match house:queen house:flood")
        .failed(1, "random, flood, dfs, strategist, king, emperor");
    folder.kob("match house:dfs house:flood --records b.rhai").failed(1, "looks like a bot");
    for flag in
        ["--games 0", "--seed=-1", "--seed 9007199254740992", "--budget 0", "--walls 3", "--jobs 0"]
    {
        folder.kob(&format!("match house:dfs house:flood {flag}")).failed(2, "invalid value");
    }
}

const SWITCHED: &str = "const IS_CAREFUL = false;\nconst HALF = 1.0;\nfn choose(game) { if IS_CAREFUL && HALF / 2 > 0 { game.safe_moves().get(0) ?? UP } else { throw 1 } }";

#[test]
fn several_opponents_give_what_each_match_gives_alone() {
    let folder = Folder::with(&[]);
    let play =
        |opponents| folder.kob(&format!("match house:flood {opponents} --games 6 --seed 3 --json"));
    let alone = [play("house:random").json(), play("house:flood").json()];
    assert_eq!(json_lines(play("house:random house:flood").succeeded()), alone);
}

#[test]
fn set_changes_a_constant_of_the_first_bot_alone_and_keeps_its_point() {
    let folder = Folder::with(&[("a.rhai", SWITCHED)]);
    let report = folder
        .kob("match a.rhai a.rhai --games 4 --set IS_CAREFUL=true --set HALF=1 --json")
        .json();
    assert_eq!(report["wins"], 4);
    folder
        .kob("match a.rhai a.rhai --set DEPTH=1")
        .failed_in_one_line("no top-level constant DEPTH; it has IS_CAREFUL, HALF");
    folder.kob("match a.rhai a.rhai --set HALF=+").failed(1, "with --set");
    folder.kob("match a.rhai a.rhai --set HALF").failed(2, "NAME=VALUE");
}

#[test]
fn each_side_can_have_its_own_budget() {
    let line = "match house:strategist house:strategist --games 2 --budget 9000 --opponent-budget 3000 --json";
    let report = Folder::with(&[]).kob(line).json();
    assert_eq!([0, 1].map(|bot| report["bots"][bot]["max_ops"].as_u64()), [Some(9000), Some(3000)]);
}

#[test]
fn a_program_can_be_given_a_fraction_of_a_second() {
    let folder = Folder::with(&[]);
    let ran = folder.kob("match 'exec:sleep 30' house:random --games 1 --exec-timeout 0.05 --json");
    assert_eq!(ran.json()["bots"][0]["forfeits"]["timeout"], 1);
    assert!(ran.err.contains("in 0.05 s"), "{}", ran.err);
    for seconds in ["0", "nan", "inf"] {
        folder
            .kob(&format!("match house:random house:random --exec-timeout {seconds}"))
            .failed(2, "seconds");
    }
}
