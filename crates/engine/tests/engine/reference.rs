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
        tables += &format!(
            "\n## {heading}\n\n| name | meaning | charge | example |\n| --- | --- | --- | --- |\n"
        );
        for entry in entries {
            let example = format!("`` {} `` gives `{}`", entry.example, entry.gives);
            let cells =
                [format!("`{}`", entry.usage), entry.about.clone(), entry.charge.clone(), example];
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

#[test]
fn a_bots_own_function_wins_over_a_helper_that_came_later() {
    let own = "fn count_ones(n) { -1 } fn wrapping_add(b) { -2 } fn wrapping_mul(a, b) { -3 }";
    let code = format!(
        "{own} fn choose(game) {{ let n = 7; print([count_ones(n), n.wrapping_add(1), wrapping_mul(n, 2), n.wrapping_sub(1)]); UP }}"
    );
    assert_eq!(log_of(&code), "[-1, -2, -3, 6]");
    assert_eq!(
        log_of(
            "fn choose(game) { let s = game.me.cells; s ^= game.opponent.cells | s; print(s); UP }"
        ),
        "{(1, 12)}"
    );
}

#[test]
fn every_helper_since_the_first_release_gives_way_to_a_bots_own_function() {
    let helpers = [
        "reach(a)",
        "scorer(a)",
        "score(a)",
        "outlook(a)",
        "move_order()",
        "prefer(a, b)",
        "sorted_moves(a)",
        "sorted_replies(a)",
        "links()",
        "blocks()",
        "core(a)",
        "largest_region()",
    ];
    for call in helpers {
        let code = format!(
            "fn {call} {{ 7 }} fn choose(game) {{ let a = []; let b = 0; print([{call}, game.{call}]); UP }}"
        );
        assert_eq!(log_of(&code), "[7, 7]", "{call}");
    }
}
