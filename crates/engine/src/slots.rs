//! Gives each function a local variable, called a slot, for every large constant that it uses.
//!
//! Rhai's functions cannot see top-level constants, and a value that is handed to them from outside
//! is copied on each read. Only a variable of the function's own can share one. So the code is
//! compiled with `let TABLE=__slot;` put after the opening brace of each function that uses `TABLE`,
//! and [`crate::constants`] fills that slot when it is first read.

use std::collections::BTreeSet;

use kob_protocol::CodeLocation;
use rhai::{AST, Position};

use crate::free_variables::free_variables;

/// The name that stands for an unfilled slot.
pub const EMPTY_SLOT: &str = "__slot";

/// The slots of one function.
struct Insertion {
    /// The function's opening brace, in the author's code.
    brace: CodeLocation,
    /// The `let` statements that follow it. They are ASCII, so a byte is a column.
    text: String,
}

/// All the text that was put into a bot's code, in order.
#[derive(Default)]
pub struct Insertions(Vec<Insertion>);

impl Insertions {
    /// Turns a location in the compiled code into the same one in the author's code.
    pub fn undo(&self, mut location: CodeLocation) -> CodeLocation {
        for Insertion { brace, text } in &self.0 {
            if location.line == brace.line && location.column > brace.column {
                let column = location.column.saturating_sub(text.len() as u32);
                location.column = column.max(brace.column);
            }
        }
        location
    }
}

pub fn location_of(position: Position) -> Option<CodeLocation> {
    Some(CodeLocation { line: position.line()? as u32, column: position.position()? as u32 })
}

/// The code with its slots declared, or `None` if it needs none. `ast` is that code, parsed.
pub fn declare(code: &str, ast: &AST, constants: &BTreeSet<&str>) -> Option<(String, Insertions)> {
    let offsets = ByteOffsets::new(code);
    let mut with_slots = String::new();
    let mut insertions = Vec::new();
    let mut copied = 0;
    for insertion in needed_insertions(ast, constants) {
        // Rhai miscounts the columns that follow a `\${` in a string, so check that it is a brace.
        let brace = offsets.of(insertion.brace).filter(|&offset| code[offset..].starts_with('{'));
        let Some(brace) = brace else { continue };
        with_slots += &code[copied..=brace];
        with_slots += &insertion.text;
        copied = brace + 1;
        insertions.push(insertion);
    }
    if insertions.is_empty() {
        return None;
    }
    with_slots += &code[copied..];
    Some((with_slots, Insertions(insertions)))
}

/// In the order of the code.
fn needed_insertions(ast: &AST, constants: &BTreeSet<&str>) -> Vec<Insertion> {
    let mut insertions = Vec::new();
    // A closure needs no slots, since it captures those of the function around it.
    for function in ast.iter_fn_def().filter(|function| !function.name.starts_with("anon$")) {
        let used = free_variables(function).into_iter();
        let used = used.filter(|name| constants.contains(name.as_str()));
        let text: String = used.map(|name| format!("let {name}={EMPTY_SLOT};")).collect();
        if !text.is_empty()
            && let Some(brace) = location_of(function.body.start_position())
        {
            insertions.push(Insertion { brace, text });
        }
    }
    insertions.sort_by_key(|insertion| (insertion.brace.line, insertion.brace.column));
    insertions
}

/// Rhai gives lines and columns, and a string is cut by bytes. This holds the byte offset of each
/// character, line by line.
struct ByteOffsets(Vec<Vec<usize>>);

impl ByteOffsets {
    fn new(code: &str) -> Self {
        let mut lines = Vec::new();
        let mut line_start = 0;
        for line in code.split_inclusive('\n') {
            lines.push(line.char_indices().map(|(offset, _)| line_start + offset).collect());
            line_start += line.len();
        }
        Self(lines)
    }

    fn of(&self, location: CodeLocation) -> Option<usize> {
        let line = self.0.get(location.line as usize - 1)?;
        line.get(location.column as usize - 1).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_slots(code: &str) -> Option<String> {
        let ast = rhai::Engine::new_raw().compile(code).unwrap_or_else(|e| panic!("{code}: {e}"));
        declare(code, &ast, &BTreeSet::from(["T", "U"])).map(|(code, _)| code)
    }

    /// Each kind of statement and expression that can hold a variable, in each of its parts.
    const USES: &[&str] = &[
        "T",
        "(T)",
        "{ T }",
        "let y = T;",
        "const Y = T;",
        "let y = { T };",
        "x = T;",
        "x += T;",
        "T[0] = 1;",
        "x[T] = 1;",
        "x.field = T;",
        "return T;",
        "throw T;",
        "x ?? return T",
        "-T",
        "!T",
        "T + 1",
        "1 + T",
        "0..T",
        "x in T",
        "x !in T",
        "x && T",
        "T || x",
        "x ?? T",
        "[1, T]",
        "#{ field: T }",
        "`a ${T} b`",
        "`a ${`b ${T}`}`",
        "g(1, T);",
        "1 + g(T)",
        "g!(T)",
        "T.len",
        "T.len()",
        "T?.len",
        "T[0]",
        "x[T]",
        "x?[T]",
        "x[0][T][1]",
        "x.field[T].other",
        "x.get(T)",
        "x.first().get(1, T).len",
        "this.get(T)",
        "if T { }",
        "if x { T }",
        "if x { } else { T }",
        "if x { } else if T { }",
        "let y = if x { T } else { 0 };",
        "switch T { 1 => 2 }",
        "switch x { 1 => T }",
        "switch x { 1 | 2 => { T } }",
        "switch x { 1 if T => 2 }",
        "switch x { 1 if x => 2, 1 => T }",
        "switch x { 1..5 => T }",
        "switch x { 1..=5 if T => 2 }",
        "switch x { 1 => 2, _ => T }",
        "while T { }",
        "while x { T }",
        "loop { T }",
        "do { T } while x",
        "do { } until T",
        "for y in T { }",
        "for (y, index) in x { T }",
        "loop { break T; }",
        "loop { break loop { break [T]; }; }",
        "loop { break || T; }",
        "try { T } catch { }",
        "try { } catch (error) { T }",
        "|| T",
        "x.map(|y| T[y])",
        "x.map(|y| y.map(|z| T[z]))",
        "|| loop { break T; }",
        "|| `${T}`",
        "let T = T[0]; T",
        "{ let T = 1; } T",
        "for T in x { } T",
        "[|T| T, T]",
        "is_def_var(\"T\")",
        "if is_def_var(`T`) { }",
    ];

    const NOT_USES: &[&str] = &[
        "// T\n",
        "/* T */",
        "\"T\"",
        "'T'",
        "`T ${x} T`",
        "x.T",
        "x.T[0].T",
        "x.T()",
        "T(1)",
        "#{ T: 1 }",
        "let T = 1; T",
        "let T = 1; || T",
        "for T in x { T }",
        "try { } catch (T) { T }",
        "x.map(|T| T)",
        "x.map(|y| y.T)",
    ];

    #[test]
    fn a_use_in_any_position_gets_a_slot() {
        let has_a_slot = |body: &str| {
            let expected = format!("fn f(x) {{let T=__slot; {body} }}");
            with_slots(&format!("fn f(x) {{ {body} }}")) == Some(expected)
        };
        let missed: Vec<_> = USES.iter().filter(|body| !has_a_slot(body)).collect();
        assert!(missed.is_empty(), "{missed:#?}");
    }

    #[test]
    fn a_name_that_is_not_the_constant_gets_no_slot() {
        for body in NOT_USES {
            assert_eq!(with_slots(&format!("fn f(x) {{ {body} }}")), None);
        }
        assert_eq!(with_slots("fn f(T) { T }"), None);
    }

    #[test]
    fn each_function_gets_its_own_slots() {
        let code = "/* 蛇 */ fn f() { U + T } fn f(x) { x }\nfn int.f() { U }";
        let expected = "/* 蛇 */ fn f() {let T=__slot;let U=__slot; U + T } fn f(x) { x }\n\
                        fn int.f() {let U=__slot; U }";
        assert_eq!(with_slots(code).as_deref(), Some(expected));
    }
}
