//! A bot's code as tokens. Rhai's own tokeniser stops at what it does not know, and that is the part
//! which needs explaining. This one takes any text.

use std::ops::Range;

use kob_protocol::{CodeLocation, Fix};

/// The longest come first.
const SYMBOLS: &str =
    "=== !== ... ..= => -> ++ -- == != <= >= && || ?? ?. :: .. += -= *= /= %= ** := <> << #{";

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKind {
    Word,
    Number,
    Text,
    Symbol,
}

pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub at: CodeLocation,
    /// For an opening bracket, the index of the token that closes it.
    pub closed_by: Option<usize>,
    /// In bytes.
    pub offset: usize,
}

impl Token<'_> {
    pub fn end(&self) -> CodeLocation {
        self.at.after(self.text)
    }
}

/// Comments and white space are no tokens.
pub struct Source<'a> {
    code: &'a str,
    pub tokens: Vec<Token<'a>>,
}

impl<'a> Source<'a> {
    pub fn new(code: &'a str) -> Self {
        let mut tokens: Vec<Token> = Vec::new();
        let mut open: Vec<usize> = Vec::new();
        let mut offset = 0;
        let mut at = CodeLocation::START;
        while offset < code.len() {
            let rest = &code[offset..];
            let in_template = open.last().is_some_and(|&last| tokens[last].kind == TokenKind::Text);
            let (kind, length) = scan(rest, in_template);
            let text = &rest[..length];
            if let Some(kind) = kind {
                let index = tokens.len();
                if text.starts_with([')', ']', '}'])
                    && let Some(opener) = open.pop()
                {
                    tokens[opener].closed_by = Some(index);
                }
                if matches!(text, "(" | "[" | "{" | "#{") || text.ends_with("${") {
                    open.push(index);
                }
                tokens.push(Token { kind, text, at, closed_by: None, offset });
            }
            offset += length;
            at = at.after(text);
        }
        Self { code, tokens }
    }

    /// The index of the token that holds `location`, or else of the next one.
    pub fn index_at(&self, location: CodeLocation) -> usize {
        self.tokens.partition_point(|token| token.end() <= location)
    }

    /// Empty past the last token.
    pub fn word(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    pub fn word_before(&self, index: usize) -> &'a str {
        index.checked_sub(1).map_or("", |index| self.word(index))
    }

    /// The code of some tokens, with what is between them.
    pub fn text(&self, range: Range<usize>) -> &'a str {
        match self.tokens.get(range).unwrap_or_default() {
            [] => "",
            [only] => only.text,
            [first, .., last] => &self.code[first.offset..last.offset + last.text.len()],
        }
    }

    pub fn rest_of_line_after(&self, token: &Token) -> &'a str {
        self.code[token.offset + token.text.len()..].lines().next().unwrap_or_default()
    }

    pub fn replace(&self, range: Range<usize>, text: &str) -> Option<Fix> {
        let tokens = self.tokens.get(range)?;
        Some(Fix { from: tokens.first()?.at, to: tokens.last()?.end(), text: text.to_owned() })
    }
}

/// What `rest` starts with, and its length in bytes. `None` is a comment or white space.
fn scan(rest: &str, in_template: bool) -> (Option<TokenKind>, usize) {
    let until = |is_end: fn(char) -> bool| rest.find(is_end).unwrap_or(rest.len());
    let first = rest.chars().next().unwrap_or_default();
    match first {
        _ if first.is_whitespace() => (None, until(|c| !c.is_whitespace())),
        '/' if rest.starts_with("//") => (None, until(|c| c == '\n')),
        '/' if rest.starts_with("/*") => (None, block_comment_length(rest)),
        '"' | '\'' | '`' => (Some(TokenKind::Text), text_length(rest, first)),
        '}' if in_template => (Some(TokenKind::Text), text_length(rest, '`')),
        '0'..='9' => (Some(TokenKind::Number), number_length(rest)),
        _ if is_in_word(first) => (Some(TokenKind::Word), until(|c| !is_in_word(c))),
        _ => {
            let symbol = SYMBOLS.split(' ').find(|symbol| rest.starts_with(symbol));
            (Some(TokenKind::Symbol), symbol.map_or(first.len_utf8(), str::len))
        }
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn number_length(rest: &str) -> usize {
    let is_point = |offset: usize| {
        rest[offset..].strip_prefix('.').is_some_and(|after| after.starts_with(char::is_numeric))
    };
    let end = rest.char_indices().find(|&(offset, c)| !is_in_word(c) && !is_point(offset));
    end.map_or(rest.len(), |(offset, _)| offset)
}

/// A string that is not closed ends with its line. One in backticks is cut at each `${`.
fn text_length(rest: &str, quote: char) -> usize {
    let mut characters = rest.char_indices().skip(1);
    while let Some((offset, character)) = characters.next() {
        match character {
            _ if character == quote => return offset + 1,
            '$' if quote == '`' && rest[offset..].starts_with("${") => return offset + 2,
            '\n' if quote != '`' => return offset,
            '\\' if quote != '`' => _ = characters.next(),
            _ => {}
        }
    }
    rest.len()
}

/// They nest.
fn block_comment_length(rest: &str) -> usize {
    let mut depth = 0;
    let mut offset = 0;
    while offset < rest.len() {
        match rest.as_bytes()[offset..] {
            [b'/', b'*', ..] => depth += 1,
            [b'*', b'/', ..] if depth == 1 => return offset + 2,
            [b'*', b'/', ..] => depth -= 1,
            _ => {
                offset += 1;
                continue;
            }
        }
        offset += 2;
    }
    rest.len()
}
