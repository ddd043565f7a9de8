use serde_json::{Value, json};

use crate::support::command::{Folder, json_lines};

/// B has room for one step, and A for many.
fn with_b_walled_in(a_steps: &str, b_steps: &str) -> Value {
    let (edge, open) = ("1".repeat(14), "10000000000001");
    let map = format!("{edge}1000000000100110000000000111{}{edge}", open.repeat(9));
    json!({ "map": map, "a_sx": 11, "a_sy": 1, "b_sx": 1, "b_sy": 12, "a_steps": a_steps, "b_steps": b_steps })
}

#[test]
fn a_win_that_was_thrown_away_is_found_with_the_moves_that_keep_it() {
    let records =
        format!("{}\nnonsense\n{}\n", with_b_walled_in("3", "3"), with_b_walled_in("00", "33"));
    let folder = Folder::with(&[("r", &records)]);
    let ran = folder.kob("review r --json");
    ran.failed_in_one_line("r:2:");
    let [thrown_away, won] = &json_lines(&ran.out)[..] else { panic!("{ran:?}") };
    let blunder = &thrown_away["blunders"][0];
    assert_eq!(
        json!(["turn", "seat", "played", "better"].map(|name| &blunder[name])),
        json!([1, "A", 3, [0, 1]])
    );
    assert_eq!(won, &json!({ "blunders": [] }));
    assert_eq!(json_lines(&folder.kob("review r --json --game 2").out), std::slice::from_ref(won));
    folder.kob("review r --game 3").failed(1, "there is no game 3: r has 2");
    assert!(
        folder
            .kob("review r")
            .out
            .contains("turn 1: A went LEFT, and UP or RIGHT would have forced a win")
    );
}

#[test]
fn a_first_line_that_only_looks_like_an_array_or_sql_loses_no_record() {
    for title in ["[INFO] games", "-- games"] {
        let ran = Folder::with(&[("r", &format!("{title}\n{}\n", with_b_walled_in("3", "3")))])
            .kob("judge r");
        ran.failed_in_one_line("r:1:");
        assert_eq!(json_lines(&ran.out), [json!({ "loser": "A", "turn": 1 })]);
    }
}

#[test]
fn every_command_reads_an_array_and_names_an_empty_file_or_a_dump() {
    let games = [with_b_walled_in("3", "3"), with_b_walled_in("00", "33")];
    let lines = format!("{}\n{}\n", games[0], games[1]);
    let array = serde_json::to_string_pretty(&games).unwrap();
    let folder = Folder::with(&[
        ("lines", &lines),
        ("array", &array),
        ("empty", ""),
        ("dump", "-- a dump\nINSERT INTO games VALUES (1);\n"),
    ]);
    for command in ["judge", "review", "replay --game 2"] {
        let run = |file| folder.kob(&format!("{command} {file}"));
        assert_eq!(run("array").succeeded(), run("lines").succeeded());
        run("empty").failed_in_one_line("empty");
        run("dump").failed_in_one_line("SQL");
    }
}
