use serde_json::Value;

use crate::support::command::{Folder, json_lines};

fn sum(list: &Value) -> u64 {
    list.as_array().unwrap().iter().map(|row| row["ops"].as_u64().unwrap()).sum()
}

#[test]
fn a_profile_adds_up_to_what_the_same_games_use() {
    let folder = Folder::with(&[]);
    let games = "--games 2 --seed 4 --budget 20000 --json";
    let ran = folder.kob(&format!("profile house:king --against house:flood {games}"));
    let profile = ran.json();
    let total = profile["total"].as_u64().unwrap();
    assert_eq!((sum(&profile["functions"]), sum(&profile["lines"]), &*ran.err), (total, total, ""));

    let report = folder.kob(&format!("match house:king house:flood {games} --records r")).json();
    let turns: usize = json_lines(&folder.read("r"))
        .iter()
        .map(|record| record["a_steps"].as_str().unwrap().len())
        .sum();
    assert_eq!(report["bots"][0]["mean_ops"], total / turns as u64);
    let choose =
        profile["functions"].as_array().unwrap().iter().find(|row| row["name"] == "choose");
    assert_eq!(choose.unwrap()["calls"], turns);
}

#[test]
fn the_costliest_line_is_shown_with_its_code() {
    let code = "fn idle() {\n    for i in 0..500 { i * i; }\n}\nfn choose(game) {\n    idle();\n    LEFT\n}";
    let ran = Folder::with(&[("a.rhai", code)]).kob("profile a.rhai --games 1");
    let costliest = ran.succeeded().lines().skip_while(|line| !line.ends_with(" line")).nth(1);
    assert!(costliest.unwrap().ends_with(" 2  for i in 0..500 { i * i; }"), "{ran:?}");
}

#[test]
fn a_program_has_no_profile() {
    Folder::with(&[]).kob("profile exec:true").failed_in_one_line("not a Rhai bot");
}
