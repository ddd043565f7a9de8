//! What a newcomer reads when their bot is wrong.

use kob_testkit::requests::first_turn;

use crate::support::command::Folder;

/// What `kob bot` says of some code.
fn complaint(code: &str) -> String {
    let folder = Folder::with(&[("b.rhai", code), ("in", &first_turn().line.to_string())]);
    folder.kob("bot b.rhai < in").err
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let said = cases.iter().map(|(code, wanted)| (code, wanted, complaint(code)));
    let wrong: Vec<_> = said.filter(|(_, wanted, said)| !said.contains(**wanted)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn mistakes_that_the_compiler_finds() {
    check(&[
        ("fn pick(game) { UP }", "b.rhai:1:1: The bot has no `choose` function"),
        ("", "The bot has no `choose` function"),
        ("\nfn choose() { UP }", ":2:4: `choose` must take exactly one parameter"),
        (
            "fn choose(game) {\n  switch 1 { UP => 1, _ => 2 }\n}",
            ":2:14: A `switch` case must be a literal, and `UP`",
        ),
        ("fn choose(game) {\n  let new = 1;\n}", ":2:7: `new` is a reserved word"),
        ("fn choose(game) {\n  let loop = 1;\n}", ":2:7: `loop` is a reserved word"),
        ("fn choose(game) { UP }\nfn go(from) { 1 }", ":2:4: `go` is a reserved word"),
        (
            "fn choose(game) {\n  let a = 1；\n}",
            ":2:12: `；` is full-width or typographic punctuation. Type `;`",
        ),
        ("fn choose（game） { UP }", ":1:10: `（` is full-width"),
        ("fn choose(game) {\n\u{3000}UP\n}", ":2:1: There is a full-width or invisible space"),
        ("package com.kob;\npublic class Bot {\n}", "This looks like Java"),
        (
            "fn choose(game) {\n  int way = 0;\n  return way;\n}",
            ":2:3: Declare a variable with `let`, without a type: `let way = 0;`",
        ),
        ("fn choose(game) {\n  let a = 1\n  a\n}", ":2:12: A `;` is missing"),
        ("fn choose(game) {\n  UP\n", "A `}` is missing"),
        (
            "fn choose(game) { UP }\nfn area(c) { 0 }",
            ":2:4: This function would hide `game.area(c)`",
        ),
        (
            "fn choose(game) { UP }\nfn random(n) { 0 }",
            ":2:4: This function would hide `random(n)`",
        ),
    ]);
}

#[test]
fn mistakes_that_show_when_the_bot_runs() {
    check(&[
        ("\nfn choose(game) { let a = UP; }", ":2:4: `choose` returned nothing"),
        ("fn choose(game) { \"up\" }", "returned the string \"up\""),
        ("fn choose(game) { 7 }", "7 is not a direction"),
        ("fn choose(game) { game.me.head }", "cell(11, 1) is not a direction"),
        (
            "fn choose(game) {\n  game.safeMoves()[0]\n}",
            ":2:8: There is no `safeMoves()` here. Did you mean `safe_moves()`?",
        ),
        (
            "fn choose(game) { game.me.haed }",
            ":1:27: There is no `haed` here. Did you mean `head`?",
        ),
        ("fn choose(game) { game.safe_moves }", "Did you mean `safe_moves()`?"),
        ("fn choose(game) { Up }", "Did you mean `UP`?"),
        ("fn choose(game) { game.area(1, 2) }", "It is used as `game.area(c)`"),
        (
            "let depth = 3;\nfn choose(game) { depth }",
            ":2:19: Functions cannot see the top-level variable `depth`",
        ),
        ("fn choose(game) { [1][3] }", "Index 3 is out of bounds: the length is 1"),
        ("fn choose(game) { helper() }\nfn helper() { this.n }", "This function has no `this`"),
        (
            "fn choose(game) { game.after(LEFT, UP).after(UP, UP) }",
            "`after` was called on a finished game",
        ),
        ("fn choose(game) { random(0) }", "must be at least 1, but it is 0"),
        ("const T = [1];\nfn choose(game) { T[0] = 2; UP }", "`T` cannot be changed"),
        ("const T = [1];\nfn choose(game) { T.push(2); UP }", "const"),
        (
            "fn choose(game) { let a = [1]; a.map(|x| a[0]); UP }",
            "A closure cannot use the variable",
        ),
        ("fn choose(game) { game.turn = 2; UP }", "`turn` cannot be changed"),
        ("fn choose(game) { this.game = game; UP }", "`this` held a game"),
        ("fn choose(game) { let a = [2, 1]; a.sort(|x, y| x / 0); UP }", "This divides by zero"),
    ]);
}

#[test]
fn an_error_has_its_place_and_its_call_stack() {
    let code = "const T = [0];\n\
                fn choose(game) { outer(T[0]) }\n\
                fn outer(n) {\n    inner(n)\n}\n\
                fn inner(n) { T.len() / n }";
    let expected = "b.rhai:6:23: This divides by zero.\n    \
                    6 | fn inner(n) { T.len() / n }\n      \
                    |                       ^\n    \
                    in inner, called at line 4, column 5\n    \
                    in outer, called at line 2, column 19\n";
    assert_eq!(complaint(code), expected);
}

#[test]
fn slips_from_other_languages_are_worded_by_us_and_so_translated() {
    for (body, wanted) in [
        ("let i = 0; i++; UP", "write `i += 1;` in place of `i++;`"),
        (
            "let i = 0; i > 0 ? UP : DOWN",
            "There is no `? :`, or other short way to pick a value. Write `if",
        ),
        ("let i = 0; if i === 1 { UP }", "write `==` in place of `===`"),
        ("let i = 0; if i = 1 { UP }", "To compare, write `==`"),
        ("let i = ; UP", "`;` does not belong here."),
        ("let = 3; UP", "A name is missing here."),
        ("fn inner() {} UP", "A function cannot stand inside another."),
        ("UP } fn choose(game) { UP", "`choose` is defined twice."),
        ("break; UP", "only inside a loop."),
        ("1 = 2; UP", "cannot be given a value."),
        ("print('up'); UP", "Single quotes hold one character."),
        ("for key in this {} UP", "For a map, use its `keys()`."),
        ("this.nothing[0]", "`[]` does not work on these: nothing, a whole number."),
    ] {
        check(&[(&format!("fn choose(game) {{ {body} }}"), wanted)]);
    }
}

#[test]
fn code_may_be_nested_as_deeply_as_the_manual_says() {
    let nested = |open: &str, close: &str, depth| {
        let code = format!("fn choose(game) {{ {}1{} }}", open.repeat(depth), close.repeat(depth));
        Folder::with(&[("bot.rhai", &code)]).kob("check bot.rhai")
    };
    for (open, close) in
        [("(", ")"), ("[", "]"), ("#{ a: ", "}"), ("abs(", ")"), ("if true { ", "}")]
    {
        assert_eq!(nested(open, close, 50).status, 0, "{open}");
        nested(open, close, 256).failed(1, "nested too deeply");
    }
}
