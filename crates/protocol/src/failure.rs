//! Why a bot did not compile or gave no move. It is data, so that each reader gets it in their own
//! language. The site's `wording` module has the sentences.

use kob_rules::Reason;
use serde::{Deserialize, Serialize};

use crate::{Fix, Mistake};

/// A location in a bot's code. Both numbers count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CodeLocation {
    pub line: u32,
    pub column: u32,
}

impl CodeLocation {
    pub const START: Self = Self { line: 1, column: 1 };

    /// In bytes. A location past the end of its line, or of the code, counts as that end.
    pub fn offset_in(self, code: &str) -> usize {
        let lines_before = code.split_inclusive('\n').take(self.line.saturating_sub(1) as usize);
        let start: usize = lines_before.map(str::len).sum();
        let line = code[start..].chars().take_while(|&character| character != '\n');
        start + line.take(self.column.saturating_sub(1) as usize).map(char::len_utf8).sum::<usize>()
    }

    /// Where `text` ends, if it starts here.
    pub fn after(self, text: &str) -> Self {
        text.chars().fold(self, |Self { line, column }, character| match character {
            '\n' => Self { line: line + 1, column: 1 },
            _ => Self { line, column: column + 1 },
        })
    }
}

/// A function that was running when the bot failed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// `None` for a closure.
    pub function: Option<String>,
    pub called_at: Option<CodeLocation>,
    /// How many times in a row this frame is on the stack.
    pub times: u32,
}

/// A warning is a failure that the checker foresees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub problem: Problem,
    pub at: Option<CodeLocation>,
    /// The call stack, innermost first.
    pub stack: Vec<Frame>,
    /// Given only where one edit is plainly what was meant.
    #[serde(default)]
    pub fix: Option<Box<Fix>>,
}

impl Failure {
    pub fn new(problem: Problem, at: Option<CodeLocation>) -> Self {
        Self { problem, at, stack: Vec::new(), fix: None }
    }

    pub fn at(location: CodeLocation, problem: impl Into<Problem>) -> Self {
        Self::new(problem.into(), Some(location))
    }

    pub fn with_fix(self, fix: Option<Fix>) -> Self {
        Self { fix: fix.map(Box::new), ..self }
    }

    pub fn reason(&self) -> Reason {
        use Problem::*;
        match self.problem {
            OutOfBudget { .. } | NoMoveInBudget { .. } => Reason::BotBudget,
            RemoteLate { .. } | RemoteOffline => Reason::Timeout,
            OutOfTime => Reason::BotTime,
            OutOfMemory
            | ValueTooDeep
            | StackOverflow
            | KeptTooMuch { .. }
            | ThisTooLarge
            | ThisTooDeep
            | ThisNotPlain { .. }
            | ThisNotAMap => Reason::BotMemory,
            _ => Reason::BotError,
        }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::new(problem, None)
    }
}

/// Failures are stored with their games, so a variant or field may be added but never renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Problem {
    // Found by the compiler.
    CodeTooLong,
    CodeTooDeep,
    NoChoose,
    ChooseParameters,
    HidesApi {
        usage: String,
    },
    OtherLanguage {
        language: String,
    },
    FullWidth {
        found: char,
        wanted: char,
    },
    OddSpace,
    ReservedWord {
        word: String,
    },
    ConstantCase {
        name: String,
    },
    MissingSymbol {
        symbol: String,
    },
    UnclosedString,
    Unexpected {
        symbol: String,
    },
    /// Only in stored failures. New ones have a [`Mistake`].
    ForeignOperator {
        operator: String,
        instead: String,
    },
    NameExpected,
    NestedFunction,
    DefinedTwice {
        name: String,
    },
    OutsideALoop,
    NotAssignable,
    NotACondition,
    SingleQuotes,
    /// Anything else that Rhai's parser reports, in its words.
    Syntax {
        detail: String,
    },

    // Met while running.
    NothingReturned,
    StringReturned {
        text: String,
    },
    NotADirection {
        value: String,
    },
    UnknownName {
        name: String,
        suggestion: Option<String>,
    },
    NotVisibleInFunction {
        name: String,
    },
    WrongArguments {
        call: String,
        usage: Option<String>,
    },
    WrongOperands {
        operator: String,
        types: String,
    },
    WrongType {
        wanted: String,
        found: String,
    },
    OutOfBounds {
        index: i64,
        length: u64,
    },
    ReadOnly {
        name: String,
    },
    NotIterable,
    NotIndexable {
        types: String,
    },
    NoThis,
    UsedByItsOwnCallback,
    DivisionByZero,
    Overflow,
    Thrown {
        value: String,
    },
    GameOver,
    TooSmall {
        argument: String,
        least: i64,
        found: i64,
    },
    TableNotPlain {
        kind: String,
    },
    CallsTooDeep {
        limit: u32,
    },
    /// Anything else that Rhai reports, in its words.
    Runtime {
        detail: String,
    },

    // Limits.
    OutOfBudget {
        budget: u64,
    },
    OutOfTime,
    OutOfMemory,
    ValueTooDeep,
    ThisTooLarge,
    ThisTooDeep,
    ThisNotPlain {
        kind: String,
    },
    ThisNotAMap,

    /// Made by [`Mistake::with`].
    Mistake {
        kind: Mistake,
        found: String,
        instead: String,
    },

    // In the terms of a scorer.
    TooManyTerms {
        limit: u32,
    },
    NotOneOf {
        found: String,
        choices: String,
    },

    // A module, when it is compiled.
    /// In the validator's words.
    BadModule {
        detail: String,
    },
    UnknownImport {
        name: String,
    },
    WrongImportType {
        name: String,
    },
    NotACommand,
    ModuleDeleted,

    // A module, when it runs.
    /// In the interpreter's words.
    Trap {
        detail: String,
    },
    NoMovePrinted {
        status: i32,
    },
    NoMoveInBudget {
        budget: u64,
    },
    StackOverflow,
    KeptTooMuch {
        limit: u32,
    },

    // A remote bot.
    RemoteLate {
        milliseconds: u64,
    },
    RemoteOffline,
    RemoteForfeit,
}

impl Problem {
    /// The bot made Rhai itself panic.
    pub fn panicked() -> Self {
        Self::Runtime { detail: "Rhai could not carry this out".to_owned() }
    }
}
