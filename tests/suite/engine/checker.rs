//! `kob check`: its warnings, its exit status, and its two languages.

use crate::support::command::Folder;

const MISSPELT: &str = "fn choose(game) {\n\tlet best = UP;\n\tif game.turn > 30 { print(\"蛇\"); return bset; }\n\tbest\n}";

#[test]
fn a_warning_shows_its_line_and_fails_only_a_strict_check() {
    let from_windows = format!("\u{feff}{}", MISSPELT.replace('\n', "\r\n"));
    for code in [MISSPELT, &from_windows] {
        let folder = Folder::with(&[("b.rhai", code)]);
        let checked = folder.kob("check b.rhai");
        let expected = [
            "b.rhai:3:41: warning: There is no `bset` here. Did you mean `best`?",
            "    3 |     if game.turn > 30 { print(\"蛇\"); return bset; }",
            "      |                                             ^",
        ];
        assert_eq!((checked.status, checked.err.lines().collect()), (0, expected.to_vec()));
        assert_eq!(folder.kob("check --strict b.rhai").status, 1);
        folder.kob("match b.rhai house:random --games 1").succeeded();
    }
}

#[test]
fn each_message_says_what_to_type() {
    for (body, wanted) in [
        ("if true and false { } UP", "write `&&` in place of `and`"),
        ("[1].map(n => n); UP", "A closure is written `|n| …`, not `n => …`."),
        ("let n = random(9); if 0 < n < 5 { } UP", "always false. Write `0 < n && n < 5`."),
        ("let m = {\"a\": 1}; UP", "A map is written `#{ … }`"),
        ("[UP][floor(0.5)]", "must be a whole number, but it is a decimal number. Add `.to_int()`"),
        ("let n = 9 // 2;\n let m = 1; UP", "Two whole numbers divide with `/`."),
        ("global::FIRST", "Drop `global::`"),
        ("[UP].length", "An array has `.len()`. Only a snake has `.length`."),
        ("if (true) return UP; DOWN", "always needs braces: `if true { return UP; }`"),
        ("let best = None; UP", "nothing is `()`, not `None`"),
        ("for n in range(3) { } UP", "Write `0..3` or `range(0, 3)`."),
        (
            "let moves = game.safe_moves(); if moves { } UP",
            "this is a list of moves. Write `if !moves.is_empty()`.",
        ),
        ("game.area(3); UP", "`area` does not work on these values: a game, a whole number."),
        ("game.me.head.y", "`x` is `row` and `y` is `col`"),
        (
            "UP }\ndef other(game):",
            "This looks like Python, but bots are written in Rhai. Start with `fn choose(game) {`",
        ),
        ("UP }\npublic class Bot {", "See “Porting a Java bot”"),
    ] {
        let code = format!("fn choose(game) {{ {body} }}");
        let said = Folder::with(&[("b.rhai", &code)]).kob("check b.rhai").err;
        assert!(said.contains(wanted), "{body}: {said}");
    }
}

#[test]
fn even_rare_errors_are_in_chinese() {
    let line = kob_testkit::requests::first_turn().line.to_string();
    for body in [
        "0x",
        "\"\\q\"",
        "let _1 = 2;",
        "[1][0.5]",
        "switch 1 { _ => 1, 2 => 3 }",
        "switch 1 { [game] => 1 }",
        "UP } fn helper {",
        "parse_int(\"up\")",
        "2 ** -1",
        "range(0, 9, 0)",
        "5[99]",
        "C.push(1)",
        "[1].map(3)",
        "Fn(\"no such\")",
        "1 - [1]",
        "game.foo::bar",
    ] {
        let code = format!("const C = [1];\nfn choose(game) {{ {body} }}");
        let said = Folder::with(&[("b.rhai", &code), ("in", &line)])
            .kob("bot b.rhai --language zh < in")
            .err;
        let message = said.lines().find_map(|line| line.strip_prefix("b.rhai:")).unwrap();
        let prose: String = message.split('`').step_by(2).collect();
        assert!(
            !prose.replace("Rhai", "").contains(|c: char| c.is_ascii_alphabetic()),
            "{body}: {said}"
        );
    }
}
