//! Explains why a bot failed while it ran.

use kob_protocol::{CodeLocation, Failure, Frame, Mistake, Problem};
use rhai::{Engine, EvalAltResult};

use super::{Explainer, clipped};
use crate::{Program, api, check, engine::CALL_DEPTH, slots::location_of};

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
    let from_code = explain_from_code(engine, program, error, at.unwrap_or(CodeLocation::START));
    Failure { stack, ..from_code.unwrap_or_else(|| Failure::new(explain(error), at)) }
}

/// The errors that the checker can foresee get the same explanation.
fn explain_from_code(
    engine: &Engine,
    program: &Program,
    error: &EvalAltResult,
    at: CodeLocation,
) -> Option<Failure> {
    use EvalAltResult::*;
    let explainer = || Explainer::new(engine, program.code(), &program.functions);
    match error {
        // Only the syntax tree shows which variables were in scope.
        ErrorVariableNotFound(..) => check::warnings(engine, program.code())
            .into_iter()
            .find(|warning| warning.at == Some(at)),
        ErrorFunctionNotFound(signature, _) => {
            // Rhai gives the call as `name (type, type)`.
            let signature = signature.replace("&str | ImmutableString | String", "string");
            let (name, types) = signature.split_once(" (").unwrap_or((&signature, ")"));
            let types = types.strip_suffix(')').unwrap_or(types);
            Some(if name == "!" {
                explainer().bad_condition(types, at)
            } else if name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
                explainer().bad_call(name, &types.split_terminator(", ").collect::<Vec<_>>(), at)
            } else {
                let (operator, types) = (clipped(name), clipped(types));
                Failure::at(at, Problem::WrongOperands { operator, types })
            })
        }
        ErrorDotExpr(message, _) if message.starts_with("Unknown property") => {
            // The message quotes the property's name, and then the type that it was asked of.
            let mut quoted = message.split('\'').skip(1).step_by(2);
            Some(explainer().bad_property(quoted.next()?, quoted.next(), std::iter::empty(), at))
        }
        ErrorMismatchDataType(wanted, found, _) if wanted == "bool" => {
            Some(explainer().bad_condition(found, at))
        }
        _ => None,
    }
}

fn explain(error: &EvalAltResult) -> Problem {
    use EvalAltResult::*;
    match error {
        ErrorRuntime(value, _) => match value.read_lock::<Problem>() {
            Some(problem) => problem.clone(),
            None => Problem::Thrown { value: api::preview(value) },
        },
        ErrorVariableNotFound(name, _) | ErrorPropertyNotFound(name, _) => {
            Problem::UnknownName { name: clipped(name), suggestion: None }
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
        ErrorArithmetic(message, _) if message.contains("parsing") => Mistake::NotANumber.into(),
        ErrorArithmetic(..) => Mistake::Arithmetic.into(),
        ErrorNonPureMethodCallOnConstant(name, _) => {
            Mistake::ChangesConstant.with(&clipped(name), "")
        }
        ErrorBitFieldBounds(..) | ErrorIndexNotFound(..) => Mistake::BadIndex.into(),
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
