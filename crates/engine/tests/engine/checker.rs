//! What the checker finds in the syntax tree, and what it must leave alone.

use std::{fs, path::Path};

use kob_testkit::in_checkout;
use proptest::{prelude::*, test_runner::RngSeed};

use crate::script::{bot_with, complaints, kind_of};

fn with_helper(helper: &str) -> String {
    format!("fn choose(game) {{ UP }}\n{helper}")
}

#[track_caller]
fn assert_kinds(cases: impl IntoIterator<Item = (String, &'static str)>) {
    let wrong = cases.into_iter().filter_map(|(code, wanted)| {
        let found = complaints(&code);
        let kinds: Vec<_> = found.iter().map(kind_of).collect();
        (kinds.join(" ") != wanted).then(|| format!("{code}\n{found:?}\n"))
    });
    assert_eq!(wrong.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn unknown_names_and_misfit_values_are_found_on_any_path() {
    let cases = [
        ("if game.turn > 30 { return bset; }", "UnknownName"),
        ("moves.map(|way| way + offset);", "UnknownName"),
        ("explore(game);", "UnknownName"),
        ("game.me.haed.step(UP);", "UnknownName"),
        ("this.count = 1; print(this.cuont);", "UnknownName"),
        ("if ok { let inner = 1; } print(inner);", "OutOfScope"),
        ("game.area();", "ArgumentCount"),
        ("moves.push();", "ArgumentCount"),
        ("game.area(UP);", "WrongArguments"),
        ("print(moves[floor(n * 0.5)]);", "WrongType"),
        ("for key in m { }", "NotIterable"),
        ("if moves.is_empty() { UP }", "UnusedValue"),
        ("min(n, 3);", "UnusedValue"),
        ("n == 2;", "UnusedValue"),
        ("if n == 1 == 1 { }", "Chained"),
    ];
    assert_kinds(cases.map(|(statements, kind)| (bot_with(statements), kind)));
    assert_kinds([
        (with_helper("fn room(way) { game.area(way) }"), "OutOfScope"),
        (with_helper("fn note() { this.n = 1; } fn f() { note() }"), "NeedsThis"),
        (with_helper("fn room(game) { let size = game.rows; }"), "EndsWithLet"),
        (with_helper("let depth = 3; fn deep() { depth }"), "NotVisibleInFunction"),
        (with_helper("fn a(x, y) { x } fn b(x) { a(x) + x.a(1) }"), "ArgumentCount ArgumentCount"),
    ]);
}

#[test]
fn a_top_level_let_becomes_a_constant_only_if_nothing_changes_it() {
    let fixed = |helper| {
        let code = with_helper(helper);
        complaints(&code).remove(0).fix.map(|fix| fix.apply(&code))
    };
    assert_eq!(fixed("let d = 3; fn f() { d }"), Some(with_helper("const d = 3; fn f() { d }")));
    assert_eq!(fixed("let d = 3; fn f() { d += 1; }"), None);
    assert_eq!(fixed("let d = [3]; fn f() { d.shift() }"), None);
}

#[test]
fn each_way_through_choose_must_give_a_direction() {
    let cases = [
        ("", "NoReturn"),
        ("let way = UP;", "NoReturn"),
        ("if game.turn > 1 { UP }", "NoReturn"),
        ("if game.turn > 1 { UP } else if game.grows { DOWN }", "NoReturn"),
        ("for way in game.safe_moves() { return way; }", "NoReturn"),
        ("if game.grows { return; } UP", "NoReturn"),
        ("print(UP);", "NoReturn"),
        ("let way = 2.0 / 2; way", "ReturnsDecimal"),
        ("game.safe_moves()", "ReturnsOther"),
        ("if game.grows { return -1; } UP", "NotADirection"),
        ("UP;", ""),
        ("if game.grows { return UP; } else { return DOWN; }", ""),
        ("loop { answer(UP); }", ""),
        ("do { return UP; } while true;", ""),
        ("while true { return UP; }", ""),
        ("for depth in 1..999999 { answer(UP); }", ""),
        ("switch random(2) { 0 => UP, 1 => DOWN }", ""),
        ("[1].map(|n| { return; }); UP", ""),
        ("let way = 0.5; way = UP; way", ""),
        ("throw \"not yet\";", ""),
    ];
    assert_kinds(cases.map(|(body, kind)| (format!("fn choose(game) {{ {body} }}"), kind)));
}

#[test]
fn a_change_to_a_copy_is_reported_only_if_it_is_lost() {
    let cases = [
        ("fn f(list) { list.push(1); }", "ChangedCopy"),
        ("fn f(grid, r) { grid[r][0] = 1; true }", "ChangedCopy"),
        ("fn f(seen, c) { if c in seen { return; } seen.push(c); }", "ChangedCopy"),
        ("fn f(list) { for item in list { item.score = 1; } list }", "ChangedCopy"),
        (
            "fn f(seen, c) { if c in seen { return 0; } seen.push(c); 1 + f(seen, c.step(UP)) }",
            "CopiedEachCall",
        ),
        ("fn f(list) { list.push(1); list }", ""),
        ("fn f(list) { list.pop() }", ""),
        ("fn f(list) { while list.len() < 9 { list.push(1); } 0 }", ""),
        ("fn f(list) { let size = || list.len(); list.push(1); size.call() }", ""),
        ("fn f(path, c) { path.push(c); let best = f(path, c.step(UP)); path.pop(); best }", ""),
        ("fn f(path, c, left) { path.push(c); 1 + f(path, c.step(UP), left - 1) }", ""),
        ("fn f(seen) { seen[1] = 2; } fn g() { f(table()) }", ""),
        ("fn f(way) { this.push(way); }", ""),
    ];
    assert_kinds(cases.map(|(helper, kind)| (with_helper(helper), kind)));
}

#[test]
fn unusual_code_that_works_gets_no_warning() {
    let cases = [
        "fn double(n) { n * 2 } fn f() { [1].map(double) }",
        "fn f() { let shape = #{ grow: |n| n + 1 }; shape.grow(1) }",
        "fn f() { let a = 1; g!() } fn g() { a }",
        "fn f() { if is_def_var(\"a\") { a } }",
        "fn f() { try { throw 1; } catch (error) { print(error) } }",
        "fn f(game) { game.territory().mine.len() + (this.unset ?? 0) }",
        "fn f(a) { let point = #{ x: 1, head: 2 }; a.x + a.head.abs() + point[\"y\"] + a.y }",
        "fn f(a, b, c) { (a == b) == c && 2 in 0..3 && 'a' in \"abc\" && \"a\".len > 0 }",
        "fn f(g, i) { g[i.a[0]][1].len() + (g[0].b)[1].len() + g?.c?[0] }",
        "fn f() { let n = 1; n += 0.5; n.floor() }",
        "fn f() { let n = 1; n.grow(); n.len() } fn grow() { this = []; }",
        "fn int.twice() { this * 2 } fn f() { 2.twice() + type_of(2).len() + Fn(\"f\").call() }",
        "fn f(list) { for (item, i) in list { print(item + i); } do { } until true; }",
        "fn f() { try { [][1] } catch (error) { error.line + error.index } }",
        "fn f(path, n) { if n in path { return 1; } path.push(n); f(path, 1) + f(path, 2) }",
        "fn f() { let none = (); none?.row }",
        "fn f(n) { let m = #{}; m[`col${n}`] = n; m.col1 }",
        "fn f(game) { let m = game.safe_moves(); m.fill(); m[0].row } fn fill() { this[0] = cell(1, 1); }",
        "fn f(n) { let n = n + 1; if n > 0 { let n = 2; print(n); } switch n { 1 => UP, _ => n } }",
        "fn f() { LATER[0] } const LATER = [1];",
    ];
    assert_kinds(cases.map(|helper| (with_helper(helper), "")));
}

fn files_under(folder: &Path, ending: &str) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let texts = paths.flat_map(|path| match path.extension() {
        Some(found) if found == ending => vec![fs::read_to_string(path).unwrap()],
        _ if path.is_dir() => files_under(&path, ending),
        _ => Vec::new(),
    });
    texts.collect()
}

#[test]
fn no_bot_that_comes_with_the_project_gets_a_warning() {
    let folders =
        ["crates/engine/src/house", "crates/protocol/src", "lessons", "benches", "end2end"];
    let mut bots: Vec<_> =
        folders.iter().flat_map(|folder| files_under(&in_checkout(folder), "rhai")).collect();
    let readmes =
        ["README.md", "README.zh.md"].map(|name| fs::read_to_string(in_checkout(name)).unwrap());
    for page in files_under(&in_checkout("docs"), "md").iter().chain(&readmes) {
        let blocks = page.split("```rhai\n").skip(1);
        bots.extend(blocks.flat_map(|rest| rest.split("```").next()).map(str::to_owned));
    }
    let examples = kob_engine::reference::describe("en").into_iter();
    bots.extend(examples.map(|entry| bot_with(&format!("debug({{ {} }});", entry.example))));
    assert!(bots.len() > 70);
    assert_kinds(bots.into_iter().map(|code| (code, "")));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(17), failure_persistence: None, cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn any_jumble_of_tokens_is_explained_without_a_panic(
        tokens in prop::collection::vec(prop::sample::select(
            "n moves m this game 1 0.5 \"a\" ' ` ${ 蛇 ； . , ; : ( ) [ ] { } #{ | < = => ? ++ ! // /* \n \\ \
             let if else for in fn return switch int not x len push".split(' ').collect::<Vec<_>>()
        ), 0..12),
        separator in prop::sample::select(vec!["", " "]),
    ) {
        let code = bot_with(&tokens.join(separator));
        for failure in complaints(&code) {
            prop_assert!(failure.at.is_some());
            if let Some(fix) = failure.fix {
                prop_assert_ne!(fix.apply(&code), code.clone());
            }
        }
    }
}
