//! Why a bot did not compile or gave no move. It is data, so that each reader gets it in their own
//! language. The site's `wording` module has the sentences.

use kob_rules::Reason;
use serde::{Deserialize, Serialize};

/// A location in a bot's code. Both numbers count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CodeLocation {
    pub line: u32,
    pub column: u32,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub problem: Problem,
    pub at: Option<CodeLocation>,
    /// The call stack, innermost first.
    pub stack: Vec<Frame>,
}

impl Failure {
    pub fn new(problem: Problem, at: Option<CodeLocation>) -> Self {
        Self { problem, at, stack: Vec::new() }
    }

    pub fn reason(&self) -> Reason {
        use Problem::*;
        match self.problem {
            OutOfBudget { .. } => Reason::BotBudget,
            OutOfTime => Reason::BotTime,
            OutOfMemory
            | ValueTooDeep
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
}

impl Problem {
    /// The bot made Rhai itself panic.
    pub fn panicked() -> Self {
        Self::Runtime { detail: "Rhai could not carry this out".to_owned() }
    }
}
