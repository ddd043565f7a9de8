//! The reference must not drift from the engine, nor the manual from the reference.

use std::{collections::BTreeSet, fs};

use kob_engine::{api_names, reference};
use kob_protocol::ApiSection;
use kob_testkit::{in_checkout, requests::first_turn};

use crate::script::{log_of, run};

#[test]
fn every_example_gives_what_it_says() {
    for entry in reference::describe("en") {
        let log = log_of(&format!("fn choose(game) {{ debug({{ {} }}); UP }}", entry.example));
        assert_eq!(log.lines().last(), Some(&*entry.gives), "{}", entry.usage);
    }
}

#[test]
fn the_reference_names_exactly_what_the_engine_has() {
    let described: BTreeSet<_> = reference::entries().map(|(_, e)| e.name().to_owned()).collect();
    let of_the_language = ["UP", "RIGHT", "DOWN", "LEFT", "print", "debug", "this"];
    let registered = api_names().into_iter().chain(of_the_language.map(str::to_owned));
    assert_eq!(described, registered.collect());
}

/// `KOB_WRITE_DOCS=1 cargo test -p kob-engine the_manual` brings the page up to date.
#[test]
fn the_manual_holds_the_reference() {
    const START: &str =
        "<!-- The rest of this page is written by a test, from crates/engine/src/reference. -->\n";
    let mut tables = String::new();
    for entries in reference::describe("en").chunk_by(|a, b| a.section == b.section) {
        let heading = match entries[0].section {
            ApiSection::Basics => "Basics",
            ApiSection::Search => "Search",
            ApiSection::Sets => "Cell sets",
        };
        tables += &format!("\n## {heading}\n\n| name | meaning | example |\n| --- | --- | --- |\n");
        for entry in entries {
            let example = format!("`` {} `` gives `{}`", entry.example, entry.gives);
            let cells = [format!("`{}`", entry.usage), entry.about.clone(), example];
            tables += &format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
        }
    }
    let path = in_checkout("docs/bot-api.md");
    let page = fs::read_to_string(&path).unwrap();
    let (introduction, written) = page.split_once(START).unwrap();
    if std::env::var_os("KOB_WRITE_DOCS").is_some() {
        fs::write(path, [introduction, START, &tables].concat()).unwrap();
    } else {
        assert_eq!(written, tables);
    }
}

#[test]
fn every_bot_in_the_docs_plays() {
    let pages = fs::read_dir(in_checkout("docs")).unwrap().map(|page| page.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|ending| ending == "md"));
    let text: String =
        pages.chain([in_checkout("README.md")]).flat_map(fs::read_to_string).collect();
    let bots: Vec<_> =
        text.split("```rhai\n").skip(1).flat_map(|rest| rest.split("```").next()).collect();
    assert!(bots.len() >= 3);
    for code in bots.into_iter().chain([kob_protocol::STARTER_CODE]) {
        let turn = first_turn();
        let way = run(code, &turn).choice.unwrap_or_else(|failure| panic!("{code}\n{failure:?}"));
        assert!(turn.line.position().safe_moves(turn.line.seat).iter().any(|safe| safe == way));
    }
}
