//! The kinds of mistake that the checker can explain, and the edits that mend them.

use serde::{Deserialize, Serialize};

use crate::{CodeLocation, Problem};

/// Each has a sentence in `locales/*/mistake.toml`. They are stored with games, so never rename one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mistake {
    // Habits from other languages.
    Spelling,
    Similar,
    Nothing,
    Comment,
    Closure,
    Map,
    Tuple,
    Unpacking,
    Ternary,
    Braces,
    Colon,
    TypedVariable,
    TypedFunction,
    DefaultArgument,
    Class,
    Import,
    GlobalPrefix,
    Global,
    Division,
    Template,
    Range,
    Length,
    CellXy,

    // Found in the syntax tree.
    Undeclared,
    NewOrMisspelt,
    OutOfScope,
    ArgumentCount,
    Chained,
    ChangedCopy,
    CopiedEachCall,
    Condition,
    UnusedValue,
    Shadowing,
    NeedsThis,
    EndsWithLet,
    NoReturn,
    ReturnsDecimal,
    ReturnsOther,

    // Rhai's rarer errors.
    BadNumber,
    BadEscape,
    BadName,
    BadIndex,
    SwitchOrder,
    ValueExpected,
    ChangesConstant,
    NotANumber,
    Arithmetic,
}

impl Mistake {
    /// `found` is what the author wrote, and `instead` is Rhai for it. Not every kind uses them.
    pub fn with(self, found: &str, instead: &str) -> Problem {
        Problem::Mistake { kind: self, found: found.to_owned(), instead: instead.to_owned() }
    }
}

impl From<Mistake> for Problem {
    fn from(kind: Mistake) -> Self {
        kind.with("", "")
    }
}

/// Puts `text` in place of the code from `from` up to `to`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    pub from: CodeLocation,
    pub to: CodeLocation,
    pub text: String,
}

impl Fix {
    pub fn apply(&self, code: &str) -> String {
        [&code[..self.from.offset_in(code)], &self.text, &code[self.to.offset_in(code)..]].concat()
    }
}
