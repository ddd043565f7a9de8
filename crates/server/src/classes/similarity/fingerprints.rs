//! A bot's code as hashes of each run of a few tokens.
//!
//! Comments and layout are no tokens. Each name that the author chose counts only by where else it is
//! in the run, so renaming changes nothing. No run crosses from one function to the next, so their
//! order changes nothing either.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
    sync::LazyLock,
};

use kob_engine::{Source, Token, TokenKind, api_names};

/// About a line and a half. Shorter runs are in everybody's code.
const RUN_TOKENS: usize = 14;
const FIXED_WORDS: [&str; 28] = [
    "fn", "let", "const", "if", "else", "switch", "for", "in", "while", "loop", "do", "until",
    "break", "continue", "return", "throw", "try", "catch", "true", "false", "this", "private",
    "global", "UP", "RIGHT", "DOWN", "LEFT", "choose",
];

static API_NAMES: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let of_arrays = ["len", "push", "pop", "is_empty", "contains", "sort", "filter", "map", "abs"];
    api_names().into_iter().chain(of_arrays.map(str::to_owned)).collect()
});

/// In the order of their hashes.
pub struct Fingerprints(Vec<Run>);

struct Run {
    hash: u64,
    first_line: u32,
    last_line: u32,
}

#[derive(Clone, Copy, PartialEq, Hash)]
enum Shape<'a> {
    /// A keyword, a symbol, or a name from the language or the bot API.
    Fixed(&'a str),
    Chosen(&'a str),
    /// A number or a string. A copy is easily given other ones.
    Literal,
}

impl Fingerprints {
    pub fn of(code: &str) -> Self {
        let source = Source::new(code);
        let mut runs = Vec::new();
        for part in parts(&source) {
            runs.extend(part.windows(RUN_TOKENS).map(|run| Run {
                hash: hash(run),
                first_line: run[0].1,
                last_line: run[RUN_TOKENS - 1].1,
            }));
        }
        runs.sort_unstable_by_key(|run| run.hash);
        Self(runs)
    }

    /// Each once, in order.
    pub fn hashes(&self) -> impl Iterator<Item = u64> {
        self.0.chunk_by(|a, b| a.hash == b.hash).map(|same| same[0].hash)
    }

    pub fn contains(&self, hash: u64) -> bool {
        self.0.binary_search_by_key(&hash, |run| run.hash).is_ok()
    }

    pub fn without(mut self, hashes: &HashSet<u64>) -> Self {
        self.0.retain(|run| !hashes.contains(&run.hash));
        self
    }

    pub fn lines_shared_with(&self, other: &Self) -> Vec<u32> {
        let mut spans: Vec<_> = self
            .0
            .iter()
            .filter(|run| other.contains(run.hash))
            .map(|run| (run.first_line, run.last_line))
            .collect();
        spans.sort_unstable();
        let mut lines: Vec<u32> = Vec::new();
        for (first, last) in spans {
            let first_new = lines.last().map_or(first, |&listed| first.max(listed + 1));
            lines.extend(first_new..=last);
        }
        lines
    }
}

/// Each function, and then all that is outside them, as shapes with their lines.
fn parts<'a>(source: &Source<'a>) -> Vec<Vec<(Shape<'a>, u32)>> {
    let chosen = chosen_members(source);
    let mut functions = Vec::new();
    let mut outside = Vec::new();
    let mut index = 0;
    while index < source.tokens.len() {
        let is_function = source.word(index) == "fn";
        let last = if is_function { end_of_function(&source.tokens, index) } else { index };
        // A semicolon or a comma at the end of a block or a list is optional.
        let tokens = (index..=last).filter(|&index| !matches!(source.word(index), ";" | ","));
        let shapes =
            tokens.map(|index| (shape(source, index, &chosen), source.tokens[index].at.line));
        if is_function {
            functions.push(shapes.collect());
        } else {
            outside.extend(shapes);
        }
        index = last + 1;
    }
    functions.push(outside);
    functions
}

fn end_of_function(tokens: &[Token], start: usize) -> usize {
    let body = tokens[start..].iter().find(|token| token.text == "{");
    body.and_then(|brace| brace.closed_by).unwrap_or(tokens.len() - 1)
}

/// The author's own functions and fields, which are written as those of the API are.
fn chosen_members<'a>(source: &Source<'a>) -> HashSet<&'a str> {
    let is_chosen = |&index: &usize| {
        let is_in_this =
            source.word_before(index) == "." && source.word_before(index - 1) == "this";
        source.word_before(index) == "fn" || source.word(index + 1) == ":" || is_in_this
    };
    (0..source.tokens.len()).filter(is_chosen).map(|index| source.word(index)).collect()
}

fn shape<'a>(source: &Source<'a>, index: usize, chosen_members: &HashSet<&str>) -> Shape<'a> {
    let Token { kind, text, .. } = source.tokens[index];
    let is_a_member = matches!(source.word_before(index), "." | "?.");
    let is_a_call = source.word(index + 1) == "(";
    // Or a field of one's own called `head` would change every use of the API's.
    let is_of_the_api =
        is_a_member && source.word_before(index - 1) != "this" && API_NAMES.contains(text);
    match kind {
        TokenKind::Number | TokenKind::Text => Shape::Literal,
        TokenKind::Symbol => Shape::Fixed(text),
        TokenKind::Word if FIXED_WORDS.contains(&text) => Shape::Fixed(text),
        TokenKind::Word if is_of_the_api => Shape::Fixed(text),
        TokenKind::Word if (is_a_member || is_a_call) && !chosen_members.contains(text) => {
            Shape::Fixed(text)
        }
        TokenKind::Word => Shape::Chosen(text),
    }
}

fn hash(run: &[(Shape, u32)]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for &(shape, _) in run {
        match shape {
            Shape::Chosen(_) => run.iter().position(|&(other, _)| other == shape).hash(&mut hasher),
            _ => shape.hash(&mut hasher),
        }
    }
    hasher.finish()
}
