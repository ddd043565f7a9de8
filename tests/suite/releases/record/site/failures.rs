//! Stores each kind of problem that a bot can have. They are kept as JSON, and the server shows one
//! that it cannot read as no problem at all, so a renamed variant would otherwise go unnoticed.

use serde_json::{Value, json};

use super::{
    accounts::STUDENT3,
    bots::{create_bot, save_version},
    live_games::play,
    sample_site::SampleSite,
};

/// Each problem with code that has it.
const COMPILE_PROBLEMS: &[(&str, &str)] = &[
    ("no_choose", "fn pick(game) { UP }"),
    ("choose_parameters", "fn choose() { UP }"),
    ("hides_api", "fn random(n) { 0 }"),
    ("other_language", "public class Bot {}"),
    ("full_width", "fn choose（game） { UP }"),
    ("odd_space", "fn choose(game) {\u{3000}UP }"),
    ("reserved_word", "let new = 1;"),
    ("constant_case", "switch 1 { UP => 1 }"),
    ("missing_symbol", "fn choose(game) { let a = 1 a }"),
    ("unclosed_string", "let a = \"up"),
    ("unexpected", "let a = ;"),
    ("mistake", "let a = 0; a++;"),
    ("name_expected", "let = 3;"),
    ("nested_function", "fn choose(game) { fn inner() {} }"),
    ("defined_twice", "fn choose(game) {} fn choose(game) {}"),
    ("outside_a_loop", "break;"),
    ("not_assignable", "1 = 2;"),
    ("not_a_condition", "let a = 0; if a = 1 {}"),
    ("single_quotes", "print('up');"),
];

/// Each problem with a body for `choose` that has it on the first turn.
const RUN_PROBLEMS: &[(&str, &str)] = &[
    ("nothing_returned", "let a = UP;"),
    ("string_returned", "\"up\""),
    ("not_a_direction", "7"),
    ("unknown_name", "game.safeMoves()"),
    ("not_visible_in_function", "depth"),
    ("wrong_arguments", "game.area(1, 2)"),
    ("wrong_operands", "game - 1"),
    ("wrong_type", "cells([1])"),
    ("out_of_bounds", "[1][3]"),
    ("read_only", "game.turn = 2;"),
    ("not_iterable", "for key in this {}"),
    ("not_indexable", "this.nothing[0]"),
    ("no_this", "helper()"),
    ("used_by_its_own_callback", "let a = [1]; a.map(|x| a[0])"),
    ("division_by_zero", "[1].map(|x| x / 0)"),
    ("overflow", "(1 << 62) * 4"),
    ("thrown", "throw \"出错了\""),
    ("game_over", "game.after(LEFT, UP).after(UP, UP)"),
    ("too_small", "random(0)"),
    ("too_many_terms", "let terms = []; terms.pad(65, #{}); scorer(terms);"),
    ("not_one_of", "scorer([#{ weight: 1 }]);"),
    ("table_not_plain", "let own = table(); own[0] = [own];"),
    ("calls_too_deep", "choose(game)"),
    ("out_of_budget", "loop {}"),
    ("out_of_time", "let row = []; row.pad(20000, \"x\"); loop { let again = row; }"),
    ("out_of_memory", "let text = \"xx\"; loop { text += text; }"),
    ("this_too_large", "this.rows = []; this.rows.pad(40000, 10); UP"),
    ("this_too_deep", "let deep = []; for n in 0..100 { deep = [deep]; } this.deep = deep; UP"),
    ("this_not_plain", "this.game = game; UP"),
    ("this_not_a_map", "this = 1; UP"),
];

pub fn store_every_problem(site: &SampleSite) {
    let too_deep = format!("{}1{}", "(".repeat(300), ")".repeat(300));
    let uncompilable = create_bot(site, STUDENT3, "Compile problems", &too_deep);
    for (problem, code) in COMPILE_PROBLEMS {
        let bot = save_version(site, STUDENT3, uncompilable, code);
        assert_eq!(problem_name(&bot["compile_error"]), *problem, "{code}");
    }

    let failing = create_bot(site, STUDENT3, "Run problems", "fn choose(game) { UP }");
    for (problem, body) in RUN_PROBLEMS {
        let code =
            format!("let depth = 3;\nfn helper() {{ this.n }}\nfn choose(game) {{ {body} }}");
        save_version(site, STUDENT3, failing, &code);
        let end = play(site, STUDENT3, json!("house:random"), Some(failing)).end();
        assert_eq!(problem_name(&end["failures"]["a"]), *problem, "{body}");
    }
}

/// A problem with details is an object of one field, and any other is a string.
fn problem_name(failure: &Value) -> &str {
    match &failure["problem"] {
        Value::Object(problem) => problem.keys().next().unwrap(),
        problem => problem.as_str().unwrap_or("no problem"),
    }
}
