//! Explains why a bot does not compile.

use kob_protocol::{CodeLocation, Failure, Fix, Mistake, Problem};
use rhai::{AST, Engine, LexError, ParseError, ParseErrorType};

use super::{
    clipped, habits,
    source::{Source, TokenKind},
};
use crate::slots::location_of;

/// How a line starts in a whole program of another language, which no small change will mend.
const FOREIGN_LINE_STARTS: &[(&str, &str)] = &[
    ("import java", "Java"),
    ("package com.", "Java"),
    ("public class ", "Java"),
    ("public static ", "Java"),
    ("public Integer ", "Java"),
    ("public int ", "Java"),
    ("#include", "C++"),
    ("using namespace ", "C++"),
    ("def ", "Python"),
    ("import sys", "Python"),
    ("use std::", "Rust"),
    ("use kob::", "Rust"),
    ("package main", "Go"),
    ("module.exports", "JavaScript"),
];

pub fn parse_error(engine: &Engine, code: &str, error: ParseError) -> Failure {
    let mut failure = diagnose(code, error);
    // A pair of typographic quotes takes two fixes.
    let is_sure = matches!(failure.problem, Problem::FullWidth { .. });
    failure.fix.take_if(|fix| !is_sure && !gets_further(engine, code, fix));
    failure
}

/// A fix is offered only if Rhai can parse what it puts in.
fn gets_further(engine: &Engine, code: &str, fix: &Fix) -> bool {
    match engine.compile(fix.apply(code)) {
        Ok(_) => true,
        Err(error) => location_of(error.1).is_some_and(|at| at >= fix.from.after(&fix.text)),
    }
}

fn diagnose(code: &str, ParseError(error, position): ParseError) -> Failure {
    let at = location_of(position).unwrap_or_else(|| CodeLocation::START.after(code));
    let rest = code[at.offset_in(code)..].lines().next().unwrap_or_default();

    // Earlier lines parsed, so what looks foreign there is in a comment or a string.
    let mut unparsed = (1..).zip(code.lines()).skip(at.line as usize - 1);
    if let Some(failure) = unparsed.find_map(|(number, line)| other_language(number, line)) {
        return failure;
    }
    if let Some((problem, wanted)) = lookalike_character(rest) {
        let fix = Fix { from: at, to: at.after(" "), text: wanted.to_string() };
        return Failure::at(at, problem).with_fix(Some(fix));
    }
    let source = Source::new(code);
    let index = source.index_at(at);
    let problem = explain(*error, rest);
    let is_a_case = matches!(source.word(index + 1), "=>" | "|");
    match problem {
        Problem::CodeTooDeep => return Failure::at(at, problem),
        Problem::ConstantCase { .. } if is_a_case => return Failure::at(at, problem),
        _ => {}
    }
    if let Some(habit) = habits::in_syntax(&source, at) {
        return habit;
    }
    match (&problem, source.tokens.get(index)) {
        (_, Some(token)) if token.kind == TokenKind::Word && !token.text.is_ascii() => {
            Failure::at(token.at, Mistake::BadName.with(&clipped(token.text), ""))
        }
        (_, Some(token)) if token.kind == TokenKind::Number && token.at < at => {
            Failure::at(token.at, Mistake::BadNumber)
        }
        (Problem::SingleQuotes, Some(token)) => {
            let text = token.text.strip_prefix('\'').and_then(|text| text.strip_suffix('\''));
            let fix =
                text.and_then(|text| source.replace(index..index + 1, &format!("\"{text}\"")));
            Failure::at(token.at, problem).with_fix(fix)
        }
        (Problem::MissingSymbol { symbol }, _) => {
            missing_symbol(&source, index, symbol).unwrap_or(Failure::at(at, problem))
        }
        _ => Failure::at(at, problem),
    }
}

/// Rhai notices at the next token, which may be many lines on. The gap is after the one before.
fn missing_symbol(source: &Source, index: usize, symbol: &str) -> Option<Failure> {
    let previous = source.tokens.get(index.checked_sub(1)?)?;
    let gap = previous.end();
    let after = source.rest_of_line_after(previous);
    if let Some((space, comment)) = after.split_once("//")
        && space.trim().is_empty()
        && is_a_divisor(comment)
    {
        let from = gap.after(space);
        let fix = Fix { from, to: from.after("//"), text: "/".to_owned() };
        return Some(
            Failure::at(from, Mistake::Division)
                .with_fix(Some(fix).filter(|_| comment.contains([';', '{']))),
        );
    }
    let next = source.tokens.get(index)?;
    if symbol == "{" && matches!(next.text, "return" | "break" | "continue") {
        return Some(Failure::at(next.at, Mistake::Braces.with("", "if … { return UP; }")));
    }
    let is_at_line_end = next.at.line > gap.line;
    let fix = Fix { from: gap, to: gap, text: symbol.to_owned() };
    let failure = Failure::at(gap, Problem::MissingSymbol { symbol: symbol.to_owned() });
    is_at_line_end.then(|| failure.with_fix(Some(fix).filter(|_| symbol == ";")))
}

/// Whether what follows a `//` reads as the rest of a division, and not as a remark.
fn is_a_divisor(comment: &str) -> bool {
    let tokens = Source::new(comment).tokens;
    let is_prose =
        tokens.windows(2).any(|pair| pair.iter().all(|token| token.kind != TokenKind::Symbol));
    match &tokens[..] {
        [only] => only.kind == TokenKind::Number,
        [.., last] => !is_prose && matches!(last.text, ";" | "{"),
        [] => false,
    }
}

fn other_language(number: u32, line: &str) -> Option<Failure> {
    let (_, language) =
        FOREIGN_LINE_STARTS.iter().find(|(start, _)| line.trim_start().starts_with(start))?;
    let indent = line.chars().take_while(|c| c.is_whitespace()).count() as u32;
    let problem = Problem::OtherLanguage { language: (*language).to_owned() };
    Some(Failure::new(problem, Some(CodeLocation { line: number, column: indent + 1 })))
}

/// A character that looks like the right one: a Chinese keyboard's, or a word processor's.
/// This gives the right one too.
fn lookalike_character(rest: &str) -> Option<(Problem, char)> {
    let found = rest.chars().next().filter(|found| !found.is_ascii())?;
    let wanted = match found {
        '！'..='～' => char::from_u32(found as u32 - '！' as u32 + '!' as u32)?,
        '。' => '.',
        '、' => ',',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '【' | '「' => '[',
        '】' | '」' => ']',
        '《' => '<',
        '》' => '>',
        '—' | '–' | '−' => '-',
        _ if found.is_whitespace() || found == '\u{200b}' => return Some((Problem::OddSpace, ' ')),
        _ => return None,
    };
    Some((Problem::FullWidth { found, wanted }, wanted))
}

/// `rest` is the rest of the line, from where the error is.
fn explain(error: ParseErrorType, rest: &str) -> Problem {
    let word: String =
        rest.chars().take_while(|&c| c.is_ascii_alphanumeric() || c == '_').collect();
    let is_keyword = word.starts_with(char::is_alphabetic) && !rhai::is_valid_function_name(&word);
    match error {
        ParseErrorType::ExprTooDeep => Problem::CodeTooDeep,
        ParseErrorType::BadInput(LexError::UnterminatedString) => Problem::UnclosedString,
        ParseErrorType::Reserved(word) => Problem::ReservedWord { word },
        ParseErrorType::AssignmentToConstant(name) if !name.is_empty() => {
            Problem::ReadOnly { name }
        }
        ParseErrorType::ExprExpected(wanted) if wanted == "a literal" && !word.is_empty() => {
            Problem::ConstantCase { name: word }
        }
        ParseErrorType::VariableExpected
        | ParseErrorType::FnMissingName
        | ParseErrorType::PropertyExpected
            if is_keyword =>
        {
            Problem::ReservedWord { word }
        }
        ParseErrorType::MissingToken(_, purpose)
            if is_keyword && purpose.contains("parameters") =>
        {
            Problem::ReservedWord { word }
        }
        // At the end of the code, Rhai asks for the `;` of the last statement and not for the brace.
        ParseErrorType::MissingToken(symbol, _) if symbol == ";" && rest.is_empty() => {
            Problem::MissingSymbol { symbol: "}".to_owned() }
        }
        ParseErrorType::MissingToken(symbol, _) => Problem::MissingSymbol { symbol },
        ParseErrorType::UnknownOperator(symbol)
        | ParseErrorType::BadInput(LexError::UnexpectedInput(symbol)) => unexpected(&symbol),
        ParseErrorType::BadInput(LexError::ImproperSymbol(symbol, _)) if symbol == "=" => {
            Problem::NotACondition
        }
        ParseErrorType::BadInput(LexError::ImproperSymbol(symbol, _)) if !symbol.is_empty() => {
            unexpected(&symbol)
        }
        ParseErrorType::BadInput(LexError::MalformedChar(_)) => Problem::SingleQuotes,
        ParseErrorType::VariableExpected
        | ParseErrorType::FnMissingName
        | ParseErrorType::PropertyExpected => Problem::NameExpected,
        ParseErrorType::WrongFnDefinition => Problem::NestedFunction,
        ParseErrorType::FnDuplicatedDefinition(name, _)
        | ParseErrorType::FnDuplicatedParam(_, name)
        | ParseErrorType::DuplicatedVariable(name)
        | ParseErrorType::DuplicatedProperty(name) => {
            Problem::DefinedTwice { name: clipped(&name) }
        }
        ParseErrorType::LoopBreak => Problem::OutsideALoop,
        ParseErrorType::AssignmentToConstant(_) | ParseErrorType::AssignmentToInvalidLHS(_) => {
            Problem::NotAssignable
        }
        ParseErrorType::MismatchedType(wanted, _) if wanted.contains("boolean") => {
            Problem::NotACondition
        }
        ParseErrorType::MismatchedType(wanted, _) if wanted.contains("iterable") => {
            Problem::NotIterable
        }
        ParseErrorType::BadInput(LexError::MalformedNumber(_)) => Mistake::BadNumber.into(),
        ParseErrorType::BadInput(LexError::MalformedEscapeSequence(_)) => Mistake::BadEscape.into(),
        ParseErrorType::BadInput(LexError::MalformedIdentifier(name)) => {
            Mistake::BadName.with(&clipped(&name), "")
        }
        ParseErrorType::MalformedIndexExpr(_) => Mistake::BadIndex.into(),
        ParseErrorType::WrongSwitchIntegerCase
        | ParseErrorType::WrongSwitchDefaultCase
        | ParseErrorType::WrongSwitchCaseCondition => Mistake::SwitchOrder.into(),
        ParseErrorType::ExprExpected(_) | ParseErrorType::UnexpectedEOF => {
            Mistake::ValueExpected.into()
        }
        ParseErrorType::FnMissingParams(_) => Problem::MissingSymbol { symbol: "(".to_owned() },
        ParseErrorType::FnMissingBody(_) => Problem::MissingSymbol { symbol: "{".to_owned() },
        other => Problem::Syntax { detail: clipped(&other.to_string()) },
    }
}

fn unexpected(symbol: &str) -> Problem {
    Problem::Unexpected { symbol: clipped(symbol) }
}

/// Where a function's name stands in its definition. Rhai keeps only the location of its body, so
/// this takes the last `fn NAME` up to that line.
pub fn definition_location(code: &str, ast: &AST, name: &str) -> Option<CodeLocation> {
    let named = ast.iter_fn_def().filter(|function| function.name == name);
    let brace = location_of(named.map(|function| function.body.start_position()).min()?)?;
    let heading = format!("fn {name}");
    let lines = (1..=brace.line).zip(code.lines());
    let headings = lines.filter_map(|(line, text)| {
        let column = text[..text.find(&heading)?].chars().count() as u32 + "fn ".len() as u32 + 1;
        Some(CodeLocation { line, column })
    });
    headings.last().or(Some(brace))
}
