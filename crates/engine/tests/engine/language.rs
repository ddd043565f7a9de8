//! Where bots' Rhai differs from plain Rhai.

use kob_testkit::requests::first_turn;
use serde_json::json;

use crate::script::{evaluate, log_of};

#[test]
fn top_level_constants_are_visible_in_functions_and_closures() {
    let code = r#"
        const SMALL = 2;
        const TABLE = [10, 20, 30];
        const DOUBLED = doubled();
        const SEEN = table();
        fn doubled() { TABLE.map(|x| x * SMALL + size() - 3) }
        fn size() { TABLE.len() }
        fn shadowed(TABLE) { TABLE }
        fn redeclared() { let TABLE = 5; TABLE + 1 }
        fn remember() { SEEN[1] = DOWN; }
        fn choose(game) {
            remember();
            print([DOUBLED, shadowed(7), redeclared(), SEEN[1], [0, 2].map(|i| TABLE[i])]);
            UP
        }"#;
    assert_eq!(log_of(code), "[[20, 40, 60], 7, 6, 2, [10, 30]]");
}

#[test]
fn a_function_shares_a_large_constant_and_does_not_copy_it() {
    let code = r#"
        const TABLE = [1];
        fn directly() { is_shared(TABLE) }
        fn in_a_break() { loop { break is_shared(TABLE); } }
        fn in_a_string() { `${is_shared(TABLE)}` }
        fn by_name() { is_def_var("TABLE") }
        fn choose(game) { print([directly(), in_a_break(), in_a_string(), by_name()]); UP }"#;
    assert_eq!(log_of(code), r#"[true, true, "true", true]"#);
}

#[test]
fn a_copy_of_a_constant_can_change_and_the_constant_does_not() {
    let code = "const TABLE = [1];
                fn grown(items) { items.push(3); items }
                fn choose(game) { let copy = TABLE; copy.push(2); print([copy, grown(TABLE), TABLE]); UP }";
    assert_eq!(log_of(code), "[[1, 2], [1, 3], [1]]");
}

#[test]
fn top_level_code_runs_before_choose() {
    assert_eq!(log_of("fn choose(game) { print(2); UP } print(1);"), "1\n2");
}

#[test]
fn sorting_is_stable_and_takes_a_comparator() {
    let asked = "let a = [3, 1.5, 2]; a.sort();
                 let b = [[1, 0], [0, 1], [1, 2], [0, 3]]; b.sort(|x, y| x[0] - y[0]);
                 [a, b.map(|pair| pair[1])]";
    assert_eq!(evaluate(asked, &first_turn()), json!([[1.5, 2, 3], [1, 3, 0, 2]]));
}

#[test]
fn a_bom_and_crlf_change_nothing() {
    let code = "// A bot\nfn choose(game) {\n    print(`a\nb`.len());\n    UP\n}\n";
    assert_eq!(log_of(&format!("\u{feff}{}", code.replace('\n', "\r\n"))), log_of(code));
}
