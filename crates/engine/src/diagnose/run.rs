//! Explains why a bot failed while it ran.

use kob_protocol::{Failure, Frame, Problem};
use rhai::{Engine, EvalAltResult};

use super::{clipped, names};
use crate::{Program, api, engine::CALL_DEPTH, reference, slots::location_of};

/// A longer stack keeps its two ends.
const MAX_FRAMES: usize = 12;

pub fn run_error(engine: &Engine, program: &Program, mut error: &EvalAltResult) -> Failure {
    let locate = |position| location_of(position).map(|location| program.insertions.undo(location));
    let mut stack: Vec<Frame> = Vec::new();
    while let EvalAltResult::ErrorInFunctionCall(name, _, inner, position) = error {
        let is_closure = name.starts_with("anon$") || name.starts_with('<');
        let function = (!is_closure).then(|| clipped(name));
        let called_at = locate(*position);
        match stack.last_mut() {
            Some(last) if last.function == function && last.called_at == called_at => {
                last.times += 1
            }
            _ => stack.push(Frame { function, called_at, times: 1 }),
        }
        error = inner;
    }
    stack.reverse();
    if stack.len() > MAX_FRAMES {
        stack.drain(MAX_FRAMES / 2..stack.len() - MAX_FRAMES / 2);
    }
    let innermost_call = stack.iter().find_map(|frame| frame.called_at);
    let at = locate(error.position()).or(innermost_call).or(program.choose_location);
    Failure { problem: explain(engine, program, error), at, stack }
}

fn explain(engine: &Engine, program: &Program, error: &EvalAltResult) -> Problem {
    use EvalAltResult::*;
    match error {
        ErrorRuntime(value, _) => match value.read_lock::<Problem>() {
            Some(problem) => problem.clone(),
            None => Problem::Thrown { value: api::preview(value) },
        },
        ErrorVariableNotFound(name, _) => unknown_variable(program, clipped(name)),
        ErrorFunctionNotFound(signature, _) => {
            unknown_function(engine, program, &clipped(signature))
        }
        ErrorDotExpr(message, _) if message.starts_with("Unknown property") => {
            // The message quotes the property's name, and then the type that it was asked of.
            let quoted: Vec<_> = message.split('\'').skip(1).step_by(2).collect();
            let name = clipped(quoted.first().unwrap_or(&""));
            let known = names::callables(engine, program);
            match quoted.get(1) {
                Some(kind) if known.contains(&name) => {
                    wrong_arguments(&name, format!("{kind}.{name}"))
                }
                _ => Problem::UnknownName { suggestion: names::nearest(&name, known), name },
            }
        }
        ErrorDotExpr(message, _) if message.starts_with("No writable property") => {
            Problem::ReadOnly { name: clipped(message.split('\'').nth(1).unwrap_or_default()) }
        }
        ErrorAssignmentToConstant(name, _) => Problem::ReadOnly { name: clipped(name) },
        ErrorMismatchDataType(wanted, found, _) | ErrorMismatchOutputType(wanted, found, _) => {
            Problem::WrongType { wanted: clipped(wanted), found: clipped(found) }
        }
        ErrorArrayBounds(length, index, _) | ErrorStringBounds(length, index, _) => {
            Problem::OutOfBounds { index: *index, length: *length as u64 }
        }
        // Rhai writes both "Division" and "division".
        ErrorArithmetic(message, _) if message.contains("ivision by zero") => {
            Problem::DivisionByZero
        }
        ErrorArithmetic(message, _) if message.contains("overflow") => Problem::Overflow,
        // A length that a browser cannot even name. On the server, asking for it hits the cap.
        ErrorDataTooLarge(..) => Problem::OutOfMemory,
        ErrorFor(_) => Problem::NotIterable,
        ErrorIndexingType(types, _) => Problem::NotIndexable { types: clipped(types) },
        ErrorUnboundThis(_) => Problem::NoThis,
        ErrorDataRace(..) => Problem::UsedByItsOwnCallback,
        ErrorStackOverflow(_) => Problem::CallsTooDeep { limit: CALL_DEPTH },
        other => {
            let text = other.to_string();
            let without_location = text.rsplit_once(" (line ").map_or(&*text, |(text, _)| text);
            Problem::Runtime { detail: clipped(without_location) }
        }
    }
}

fn unknown_variable(program: &Program, name: String) -> Problem {
    let is_constant = program.top_level.iter().any(|part| part.constant.as_deref() == Some(&name));
    if !is_constant && names::top_level_variables(program).any(|known| known == name) {
        return Problem::NotVisibleInFunction { name };
    }
    Problem::UnknownName { suggestion: names::nearest(&name, names::variables(program)), name }
}

/// Rhai gives the call as `name (type, type)`.
fn unknown_function(engine: &Engine, program: &Program, signature: &str) -> Problem {
    let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
    let types = types.strip_suffix(')').unwrap_or(types);
    let types = types.replace("&str | ImmutableString | String", "string");
    let call = format!("{name}()");
    let known = names::callables(engine, program);
    if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        Problem::WrongOperands { operator: name.to_owned(), types }
    } else if known.contains(&call) {
        let own = program.functions.iter_functions().filter(|function| function.name == name);
        let call = format!("{name}({types})");
        match own.map(|function| format!("{name}({})", function.params.join(", "))).min() {
            Some(usage) => Problem::WrongArguments { call, usage: Some(usage) },
            None => wrong_arguments(name, call),
        }
    } else {
        Problem::UnknownName { suggestion: names::nearest(&call, known), name: call }
    }
}

fn wrong_arguments(name: &str, call: String) -> Problem {
    let entry = reference::entries().find(|(_, entry)| entry.name() == name);
    Problem::WrongArguments { call, usage: entry.map(|(_, entry)| entry.usage.to_owned()) }
}
