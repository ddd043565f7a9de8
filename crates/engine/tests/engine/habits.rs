//! Habits from other languages, and what the checker makes of them.

use kob_testkit::requests::first_turn;

use crate::script::{bot_with, complaints, kind_of, run};

/// What is typed, and what its one-click fix makes of it.
const FIXED: &[(&str, &str)] = &[
    ("# it's a note", "// it's a note"),
    ("for (int i = 0; i < moves.len(); i++) { }", "for i in 0..moves.len() { }"),
    ("for (let i = 1; i <= n + 1; i++) { }", "for i in 1..=n + 1 { }"),
    ("for (int way : moves) { }", "for way in moves { }"),
    ("for (const way of moves) { }", "for way in moves { }"),
    ("for (way in moves) { }", "for way in moves { }"),
    ("for (;;) { break; }", "loop { break; }"),
    ("for i, way in enumerate(moves) { }", "for (way, i) in moves { }"),
    ("moves.map(way => way + 1);", "moves.map(|way| way + 1);"),
    ("moves.map(way -> way + 1);", "moves.map(|way| way + 1);"),
    ("moves.map((way) => way + 1);", "moves.map(|way| way + 1);"),
    ("moves.sort((a, b) -> a - b);", "moves.sort(|a, b| a - b);"),
    ("moves.map(lambda way: way + 1);", "moves.map(|way| way + 1);"),
    ("moves.map(function (way) { way });", "moves.map(|way| { way });"),
    ("if ok and n > 2 { }", "if ok && n > 2 { }"),
    ("if ok or n > 2 { }", "if ok || n > 2 { }"),
    ("if not moves.is_empty() { }", "if !moves.is_empty() { }"),
    ("if not n == 2 { }", "if !(n == 2) { }"),
    ("if not (ok) { }", "if !(ok) { }"),
    ("if n not in moves { }", "if n !in moves { }"),
    ("if n is 2 { }", "if n == 2 { }"),
    ("if n is not 2 { }", "if n != 2 { }"),
    ("if n === 2 { }", "if n == 2 { }"),
    ("if n !== 2 { }", "if n != 2 { }"),
    ("n++;", "n += 1;"),
    ("--n;", "n -= 1;"),
    ("m.room++;", "m.room += 1;"),
    ("let way = n > 0 ? UP : DOWN;", "let way = if n > 0 { UP } else { DOWN };"),
    ("let half = n // 2;", "let half = n / 2;"),
    ("let half = .5;", "let half = 0.5;"),
    ("let best = null;", "let best = ();"),
    ("let best = None;", "let best = ();"),
    ("let best = True;", "let best = true;"),
    ("let best = {\"way\": UP};", "let best = #{\"way\": UP};"),
    ("let best = { way: UP };", "let best = #{ way: UP };"),
    ("let best = {};", "let best = #{};"),
    ("let steps = {1, 2, 3};", "let steps = [1, 2, 3];"),
    ("let seen = new ArrayList<>();", "let seen = [];"),
    ("let seen = new HashMap<String, Integer>();", "let seen = #{};"),
    ("print('some text');", "print(\"some text\");"),
    ("if ok { } elif n > 2 { }", "if ok { } else if n > 2 { }"),
    ("if (n == 0) return UP;", "if n == 0 { return UP; }"),
    ("if ok { } else n = 2;", "if ok { } else { n = 2; }"),
    ("if ok { raise \"no\"; }", "if ok { throw \"no\"; }"),
    ("var best = UP;", "let best = UP;"),
    ("let mut best = UP;", "let best = UP;"),
    ("int best = UP;", "let best = UP;"),
    ("let best: int = UP;", "let best = UP;"),
    ("final int BEST = 1;", "const BEST = 1;"),
    ("int[] all = moves;", "let all = moves;"),
    ("List<Integer> all = moves;", "let all = moves;"),
    ("counter = 0; print(counter);", "let counter = 0; print(counter);"),
    ("let a = 1；", "let a = 1;"),
    ("let a = 1", "let a = 1;"),
    ("let a = 1 // was a = 2;", "let a = 1; // was a = 2;"),
    ("n = std::max(n, 1);", "n = max(n, 1);"),
    ("n = Math.max(n, 1);", "n = max(n, 1);"),
    ("console.log(n);", "print(n);"),
    ("System.out.println(n);", "print(n);"),
    ("self.count = 1;", "this.count = 1;"),
    ("moves.append(UP);", "moves.push(UP);"),
    ("moves.push_back(UP);", "moves.push(UP);"),
    ("print(moves.size());", "print(moves.len());"),
    ("print(`${moves.length} moves`);", "print(`${moves.len()} moves`);"),
    ("print(game.me.len());", "print(game.me.length);"),
    ("print(moves.includes(UP));", "print(moves.contains(UP));"),
    ("print(moves.isEmpty());", "print(moves.is_empty());"),
    ("print(moves.pop(0));", "print(moves.shift());"),
    ("print(game.width);", "print(game.cols);"),
    ("print(game.head);", "print(game.me.head);"),
    ("print(game.turn());", "print(game.turn);"),
    ("print(game.safe_moves);", "print(game.safe_moves());"),
    ("print(game.safeMoves());", "print(game.safe_moves());"),
    ("print(mvoes);", "print(moves);"),
    ("print(m.rooom);", "print(m.room);"),
    ("let twice = |a| a * 2; twice(n);", "let twice = |a| a * 2; twice.call(n);"),
    ("if ok { let n = 2; }", "if ok { n = 2; }"),
    ("int[] steps = {0, 1};", "let steps = [0, 1];"),
    ("if moves { }", "if !moves.is_empty() { }"),
    ("if !moves { }", "if moves.is_empty() { }"),
    ("if 0 < n + 1 <= 3 { }", "if 0 < n + 1 && n + 1 <= 3 { }"),
    ("if ok { return \"left\"; }", "if ok { return LEFT; }"),
];

/// What is typed, and the kind of its explanation. None has only one fix.
const EXPLAINED: &[(&str, &str)] = &[
    ("for (int i = 9; i >= 0; i--) { }", "Similar"),
    ("for (int i = 0; i < 9; i += 2) { }", "Similar"),
    ("let all = [way + 1 for way in moves];", "Similar"),
    ("let some = moves[1:];", "Similar"),
    ("let grid = new int[13];", "Similar"),
    ("let zeros = [0] * 4;", "Similar"),
    ("switch (n) { case 0: break; }", "Similar"),
    ("print(sum(moves));", "Similar"),
    ("print(max(moves));", "Similar"),
    ("print(\"n\", n);", "Similar"),
    ("random.choice(moves);", "Similar"),
    ("Math.random();", "Similar"),
    ("let most = Integer.MIN_VALUE;", "Similar"),
    ("let half = (double) game.turn / 2;", "Similar"),
    ("Math.floor(n / 2);", "Similar"),
    ("for (int i = 0; n < 4; n++) { }", "Similar"),
    ("let half = n // 2", "Division"),
    ("let score1 = 1; score2 = 2;", "NewOrMisspelt"),
    ("for way in moves { picked = way; }", "Undeclared"),
    ("print(moves(0));", "Similar"),
    ("for i in moves.len() { }", "Similar"),
    ("cout << n;", "Similar"),
    ("moves.sort([](int a, int b) { a < b });", "Closure"),
    ("let way = UP if ok else DOWN;", "Ternary"),
    ("print(ok ? 1 : 2);", "Ternary"),
    ("let middle = (6, 7);", "Tuple"),
    ("let [a, b] = moves;", "Unpacking"),
    ("n, ok = 1, true;", "Unpacking"),
    ("if n > 0:", "Colon"),
    ("for way in moves:", "Colon"),
    ("if n > 0 return UP;", "Braces"),
    ("int count;", "TypedVariable"),
    ("print(f\"{n}\");", "Template"),
    ("let node = new Node(1);", "Class"),
    ("import random", "Import"),
    ("global depth", "Global"),
    ("for i in range(4) { }", "Range"),
    ("print(game.me.head.x);", "CellXy"),
    ("print(game.me.head[0]);", "CellXy"),
    ("if n { }", "Condition"),
    ("let big = 10L;", "BadNumber"),
    ("let 方向 = UP;", "BadName"),
    ("print(\"\\d\");", "BadEscape"),
    ("print([1][\"a\"]);", "BadIndex"),
    ("switch n { _ => 1, 2 => 3 }", "SwitchOrder"),
];

#[test]
fn a_fix_gives_the_rhai_that_was_meant() {
    let wrong = FIXED.iter().filter_map(|(typed, meant)| {
        let code = bot_with(typed);
        let found = complaints(&code);
        let fixed = found.first().and_then(|first| first.fix.as_ref()).map(|fix| fix.apply(&code));
        let is_right = fixed == Some(bot_with(meant)) && complaints(&bot_with(meant)).is_empty();
        let is_placed = found.len() == 1 && found[0].at.unwrap().line == 2;
        (!is_right || !is_placed).then(|| format!("{typed}: {found:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn a_habit_with_no_one_fix_is_explained_on_its_line() {
    let wrong = EXPLAINED.iter().filter_map(|(typed, kind)| {
        let found = complaints(&bot_with(typed));
        let is_right = matches!(&found[..], [only] if kind_of(only) == *kind && only.fix.is_none() && only.at.unwrap().line == 2);
        (!is_right).then(|| format!("{typed}: {found:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn functions_from_other_languages_are_explained() {
    for (heading, kind) in [
        ("function choose(game)", "Spelling"),
        ("int choose(Game game)", "TypedFunction"),
        ("fn choose(game: Game)", "TypedFunction"),
        ("fn choose(Game game)", "TypedFunction"),
        ("fn choose(game) -> int", "TypedFunction"),
        ("fn choose(game, depth = 3)", "DefaultArgument"),
        ("class Bot", "Class"),
    ] {
        assert_eq!(kind_of(&complaints(&format!("{heading} {{ UP }}"))[0]), kind, "{heading}");
    }
}

#[test]
fn a_turn_explains_what_the_checker_could_not_foresee_in_the_same_way() {
    for (body, meant) in [
        ("list.length", "list.len()"),
        ("list.append(1); list", "list.push(1); list"),
        ("if list { }", "if !list.is_empty() { }"),
        ("if !list { }", "if list.is_empty() { }"),
    ] {
        let bot =
            |body| format!("fn choose(game) {{ helper([1]); UP }} fn helper(list) {{ {body} }}");
        assert_eq!(complaints(&bot(body)), []);
        let failure = run(&bot(body), &first_turn()).choice.unwrap_err();
        assert_eq!(failure.fix.map(|fix| fix.apply(&bot(body))), Some(bot(meant)));
    }
}
