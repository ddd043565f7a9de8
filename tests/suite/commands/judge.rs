use std::fs;

use kob_testkit::games::on_empty_map;
use serde_json::{Value, json};

use crate::support::command::{Folder, json_lines};

fn record(a: &str, b: &str) -> Value {
    json!(on_empty_map(a, b))
}

/// `scripts/test` runs this when `KOB_RECORDS` is set.
#[test]
#[ignore = "needs KOB_RECORDS, a file of games from other servers"]
fn real_games_get_their_stored_result() {
    let text = fs::read_to_string(std::env::var("KOB_RECORDS").unwrap()).unwrap();
    let ran = Folder::with(&[("games.jsonl", &text)]).kob("judge games.jsonl");
    let records = json_lines(&text);
    let verdicts = json_lines(&ran.out);
    assert_eq!((ran.status, &*ran.err, verdicts.len()), (0, "", records.len()));
    for (record, verdict) in records.iter().zip(&verdicts) {
        assert_eq!(verdict["turn"], record["a_steps"].as_str().unwrap().len(), "{record}");
        let mut plain = kob_testkit::plain::Plain::new(
            record["map"].as_str().unwrap(),
            [("a_sx", "a_sy"), ("b_sx", "b_sy")]
                .map(|(row, col)| (record[row].as_i64().unwrap(), record[col].as_i64().unwrap())),
        );
        let [a, b] = ["a_steps", "b_steps"].map(|steps| record[steps].as_str().unwrap().bytes());
        a.zip(b).for_each(|(a, b)| plain.play([a, b].map(|digit| usize::from(digit - b'0'))));
        let crashed = plain.dead != [false; 2];
        assert_eq!(
            verdict["loser"],
            if crashed { record["loser"].clone() } else { Value::Null },
            "{record}"
        );
    }
    assert!(verdicts.iter().any(|verdict| !verdict["loser"].is_null()));
}

#[test]
fn each_record_gets_a_line_however_the_file_was_saved() {
    let games =
        [record("03", "22"), record("0", "0"), record("3", "1"), record("0", "2"), record("", "")];
    let clean: String = games.iter().map(|game| format!("{game}\n")).collect();
    let messy = format!("\u{feff}\r\n{}", clean.replace('\n', " \r\n\r\n"));
    let pretty: String = games.iter().map(|game| format!("{game:#}\n")).collect();
    let expected = r#"{"loser":"A","turn":2}
{"loser":"B","turn":1}
{"loser":"all","turn":1}
{"loser":null,"turn":1}
{"loser":null,"turn":0}
"#;
    for text in [clean, messy, pretty] {
        let ran = Folder::with(&[("games", &text)]).kob("judge games");
        assert_eq!((ran.status, &*ran.out), (0, expected));
    }
}

#[test]
fn a_malformed_record_gets_its_line_and_the_cause() {
    let changed = |field: &str, value: Value| {
        let mut game = record("00", "22");
        game[field] = value;
        game.to_string()
    };
    let cases = [
        ("{\"map\":".to_owned(), "this is not JSON"),
        ("[".repeat(100_000), "this is not JSON"),
        ("[]".to_owned(), "a record is a JSON object"),
        ("{}".to_owned(), "the field `map` is missing"),
        (changed("map", json!("101")), "the map has 3 characters"),
        (changed("map", json!("0".repeat(182))), "the map has no wall at (0, 0)"),
        (changed("a_sx", json!(99)), "A starts at (99, 1)"),
        (changed("b_sy", json!("x")), "`b_sy` must be a whole number"),
        (changed("a_steps", json!("04")), "the steps of A hold '4'"),
        (changed("b_steps", json!("2")), "A has 2 steps and B has 1"),
        (changed("loser", json!("C")), "`loser` must be"),
    ];
    for (bad, cause) in cases {
        let good = record("3", "2");
        let ran =
            Folder::with(&[("games", &format!("{good}\n\n{bad}\n{good}"))]).kob("judge games");
        ran.failed(1, &format!("games:3: {cause}"));
        assert_eq!(ran.out.lines().count(), 2);
    }
}

#[test]
fn a_file_is_judged_as_it_is_read_and_an_endless_record_is_refused() {
    let folder = Folder::with(&[("game", &record("3", "2").to_string())]);
    // The input never ends, so there is output only if it is not read whole.
    let endless = folder.shell(r#"yes "$(cat game)" | kob judge - | head -1"#);
    assert_eq!(endless.succeeded(), r#"{"loser":"A","turn":1}"#);
    for line in ["kob judge /dev/zero", "(echo {; yes '  1234567890,') | kob judge -"] {
        folder.shell(line).failed_in_one_line("a record is larger than the limit of 16 MiB");
    }
    folder.shell(r"printf '{\n\xff' | kob judge -").failed_in_one_line("not UTF-8");
}
