//! Patterns of tokens, in which the tables of habits are written. Spaces separate a pattern's parts.
//!
//! | part | matches |
//! | --- | --- |
//! | `NAME`, `NUMBER`, `TEXT` | one token of that kind |
//! | `VALUE` | an operand with any arithmetic, such as `a.len() + 1` |
//! | `…` | any tokens up to the next part, within one statement and one pair of brackets |
//! | `one/other` | one of those tokens |
//! | `^` | nothing, but the error must be at the next token |
//! | anything else | itself |
//!
//! The first four are captured, and a template names them as `$1`, `$2` and so on. Only `…` goes on
//! to another line.

use std::ops::Range;

use super::source::{Source, TokenKind};

/// How many tokens or bracketed groups `…` may pass, which bounds the cost of a search.
const LONGEST_RUN: usize = 40;
/// How far before the error a match may start, in tokens.
const LOOK_BEHIND: usize = 60;

const KEYWORDS: &str = "let const fn if else switch while loop for in do until break continue return throw try catch _";

pub struct Found<'a> {
    pub tokens: Range<usize>,
    pub captures: Vec<&'a str>,
}

impl Found<'_> {
    pub fn fill(&self, template: &str) -> String {
        let mut parts = template.split('$');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let number = part.get(..1).and_then(|digit| digit.parse::<usize>().ok());
            match number.and_then(|number| self.captures.get(number.checked_sub(1)?)) {
                Some(capture) => text.extend([capture, &part[1..]]),
                None => text.extend(["$", part]),
            }
        }
        text
    }
}

/// Looks for patterns around the token at which there is an error.
pub struct Matcher<'s, 'a> {
    pub source: &'s Source<'a>,
    pub error: usize,
}

impl<'a> Matcher<'_, 'a> {
    /// The first match that holds the error, or ends just before it on its line.
    pub fn around_error(&self, pattern: &str) -> Option<Found<'a>> {
        let starts = self.error.saturating_sub(LOOK_BEHIND)..=self.error;
        starts.filter_map(|start| self.starting_at(start, pattern)).find(|found| {
            let end = found.tokens.end;
            end > self.error || (end == self.error && self.is_on_the_same_line(end))
        })
    }

    pub fn starting_at(&self, start: usize, pattern: &str) -> Option<Found<'a>> {
        let mut captures = Vec::new();
        let end = self.rest(pattern, start, true, &mut captures)?;
        captures.reverse();
        Some(Found { tokens: start..end, captures })
    }

    /// Where the match ends. The captures are added last first.
    fn rest(
        &self,
        pattern: &str,
        index: usize,
        may_break_line: bool,
        captures: &mut Vec<&'a str>,
    ) -> Option<usize> {
        let (part, later) = pattern.split_once(' ').unwrap_or((pattern, ""));
        match part {
            "" => Some(index),
            "^" if index != self.error => None,
            "^" => self.rest(later, index, may_break_line, captures),
            "…" => {
                let ends = std::iter::successors(Some(index), |&end| self.skip(end));
                ends.take(LONGEST_RUN).find_map(|run_end| {
                    let end = self.rest(later, run_end, false, captures)?;
                    captures.push(self.source.text(index..run_end));
                    Some(end)
                })
            }
            _ if !may_break_line && !self.is_on_the_same_line(index) => None,
            _ => {
                let next = self.end_of(part, index)?;
                let end = self.rest(later, next, false, captures)?;
                if part != self.source.word(index) {
                    captures.push(self.source.text(index..next));
                }
                Some(end)
            }
        }
    }

    fn end_of(&self, part: &str, index: usize) -> Option<usize> {
        let token = self.source.tokens.get(index)?;
        let is_match = match part {
            "VALUE" => return self.value_end(index),
            "NAME" => self.is_name(index),
            "NUMBER" => token.kind == TokenKind::Number,
            "TEXT" => token.kind == TokenKind::Text,
            _ => part == token.text || part.split('/').any(|choice| choice == token.text),
        };
        is_match.then_some(index + 1)
    }

    fn is_on_the_same_line(&self, index: usize) -> bool {
        let line = |index: usize| self.source.tokens.get(index).map(|token| token.at.line);
        index > 0 && line(index - 1) == line(index)
    }

    fn is_name(&self, index: usize) -> bool {
        self.source.tokens.get(index).is_some_and(|token| {
            token.kind == TokenKind::Word && KEYWORDS.split(' ').all(|word| word != token.text)
        })
    }

    /// Passes a token or a bracketed group. `None` at the end of a statement or of brackets.
    fn skip(&self, index: usize) -> Option<usize> {
        let token = self.source.tokens.get(index)?;
        match token.text {
            ";" | "{" | "}" | ")" | "]" => None,
            _ => Some(token.closed_by.unwrap_or(index) + 1),
        }
    }

    fn value_end(&self, start: usize) -> Option<usize> {
        let mut end = self.operand_end(start)?;
        while matches!(self.source.word(end), "+" | "-" | "*" | "/" | "%") {
            end = self.operand_end(end + 1)?;
        }
        Some(end)
    }

    fn operand_end(&self, start: usize) -> Option<usize> {
        let first = start + usize::from(self.source.word(start) == "-");
        let token = self.source.tokens.get(first)?;
        let is_simple = matches!(token.kind, TokenKind::Number | TokenKind::Text);
        if !(is_simple || self.is_name(first) || matches!(token.text, "(" | "[")) {
            return None;
        }
        let mut end = self.skip(first)?;
        loop {
            end = match self.source.word(end) {
                "." if self.is_name(end + 1) => end + 2,
                "(" | "[" => self.skip(end)?,
                _ => return Some(end),
            };
        }
    }
}
