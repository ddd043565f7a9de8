//! Explains why a bot does not compile.

use kob_protocol::{CodeLocation, Failure, Problem};
use rhai::{AST, LexError, ParseError, ParseErrorType};

use super::clipped;
use crate::slots::location_of;

/// How a line starts in languages that people paste from, and never in Rhai.
const FOREIGN_LINE_STARTS: &[(&str, &str)] = &[
    ("int ", "Java"),
    ("int[]", "Java"),
    ("boolean ", "Java"),
    ("for (int ", "Java"),
    ("import java", "Java"),
    ("package com.", "Java"),
    ("public class ", "Java"),
    ("public static ", "Java"),
    ("public Integer ", "Java"),
    ("public int ", "Java"),
    ("#include", "C++"),
    ("def ", "Python"),
    ("function ", "JavaScript"),
];

/// Other languages' operators, and what Rhai has for them.
const FOREIGN_OPERATORS: &[(&str, &str)] =
    &[("++", "+= 1"), ("--", "-= 1"), ("===", "=="), ("!==", "!="), ("?", "if … { … } else { … }")];

pub fn parse_error(code: &str, ParseError(error, position): ParseError) -> Failure {
    let last_line = || CodeLocation { line: code.lines().count().max(1) as u32, column: 1 };
    let at = location_of(position).unwrap_or_else(last_line);
    let line = code.lines().nth(at.line as usize - 1).unwrap_or_default();
    let rest: String = line.chars().skip(at.column as usize - 1).collect();

    // Earlier lines parsed, so what looks foreign there is in a comment or a string.
    let mut unparsed = (1..).zip(code.lines()).skip(at.line as usize - 1);
    if let Some(failure) = unparsed.find_map(|(number, line)| other_language(number, line)) {
        return failure;
    }
    let problem = lookalike_character(&rest).unwrap_or_else(|| explain(*error, &rest));
    Failure::new(problem, Some(at))
}

fn other_language(number: u32, line: &str) -> Option<Failure> {
    let (_, language) =
        FOREIGN_LINE_STARTS.iter().find(|(start, _)| line.trim_start().starts_with(start))?;
    let indent = line.chars().take_while(|c| c.is_whitespace()).count() as u32;
    let problem = Problem::OtherLanguage { language: (*language).to_owned() };
    Some(Failure::new(problem, Some(CodeLocation { line: number, column: indent + 1 })))
}

/// A character that looks like the right one: a Chinese keyboard's, or a word processor's.
fn lookalike_character(rest: &str) -> Option<Problem> {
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
        _ if found.is_whitespace() || found == '\u{200b}' => return Some(Problem::OddSpace),
        _ => return None,
    };
    Some(Problem::FullWidth { found, wanted })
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
        other => Problem::Syntax { detail: clipped(&other.to_string()) },
    }
}

fn unexpected(symbol: &str) -> Problem {
    match FOREIGN_OPERATORS.iter().find(|(operator, _)| *operator == symbol) {
        Some((_, instead)) => {
            Problem::ForeignOperator { operator: symbol.to_owned(), instead: (*instead).to_owned() }
        }
        None => Problem::Unexpected { symbol: clipped(symbol) },
    }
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
