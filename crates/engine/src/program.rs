//! Compiling a bot.

use std::collections::BTreeSet;

use kob_protocol::{CODE_BYTES, CodeLocation, Failure, Problem};
use rhai::{AST, ASTFlags, Engine, Expr, ImmutableString, Stmt};

use crate::{constants::NameFilter, diagnose, reference, slots, slots::Insertions};

/// A bot that compiles and defines `choose(game)`.
pub struct Program {
    /// Kept for explaining a failure.
    code: String,
    pub(super) functions: AST,
    /// The top-level code, cut after each constant so that functions can see it from then on.
    pub(super) top_level: Vec<TopLevelPart>,
    pub(super) slot_names: NameFilter,
    pub(super) insertions: Insertions,
    /// Where a failure is shown if it has no location of its own.
    pub(super) choose_location: Option<CodeLocation>,
}

/// A run of top-level statements.
pub(super) struct TopLevelPart {
    pub code: AST,
    /// The constant that its last statement defines, if it does.
    pub constant: Option<ImmutableString>,
}

/// The code that locations refer to.
pub(super) fn normalised(code: &str) -> String {
    code.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

impl Program {
    pub fn code(&self) -> &str {
        &self.code
    }

    pub(super) fn compile(engine: &Engine, code: &str) -> Result<Self, Failure> {
        Self::compile_changed(engine, code, None)
    }

    /// `change` gets the code once its slots have been put in.
    pub(super) fn compile_changed(
        engine: &Engine,
        code: &str,
        change: Option<&mut dyn FnMut(&str) -> String>,
    ) -> Result<Self, Failure> {
        if code.len() > CODE_BYTES {
            return Err(Problem::CodeTooLong.into());
        }
        let code = normalised(code);
        // It is parsed as written, and again if slots have to be put in.
        let parse =
            |code: &str| engine.compile(code).map_err(|e| diagnose::parse_error(engine, code, e));
        let written = parse(&code)?;
        check_functions(&code, &written)?;

        let constants = written.statements().iter().filter_map(constant_defined_by);
        let large = constants.filter(|(_, value)| !is_small(value));
        let large: BTreeSet<_> = large.map(|(name, _)| name.as_str()).collect();
        let (with_slots, insertions) = slots::declare(&code, &written, &large).unzip();
        let insertions = insertions.unwrap_or_default();
        let changed = change.map(|change| change(with_slots.as_deref().unwrap_or(&code)));
        let ast = match changed.or(with_slots) {
            Some(code) => parse(&code)?,
            None => written.clone(),
        };
        let parts = ast.statements().split_inclusive(|s| constant_defined_by(s).is_some());
        let top_level = parts.map(|statements| TopLevelPart {
            code: AST::new(statements.iter().cloned(), ast.shared_lib().clone()),
            constant: statements.last().and_then(constant_defined_by).map(|(name, _)| name.clone()),
        });
        Ok(Self {
            top_level: top_level.collect(),
            functions: AST::new_from_module(ast.shared_lib().clone()),
            slot_names: NameFilter::of(large.into_iter()),
            insertions,
            choose_location: diagnose::definition_location(&code, &written, "choose"),
            code,
        })
    }
}

fn constant_defined_by(statement: &Stmt) -> Option<(&ImmutableString, &Expr)> {
    match statement {
        Stmt::Var(declaration, flags, _) if flags.contains(ASTFlags::CONSTANT) => {
            let (variable, value, _) = &**declaration;
            Some((&variable.name, value))
        }
        _ => None,
    }
}

/// Whether the value is plainly one that costs nothing to copy.
fn is_small(value: &Expr) -> bool {
    value.is_constant()
        && !matches!(value, Expr::Array(..) | Expr::Map(..) | Expr::DynamicConstant(..))
}

/// Refuses a bot that hides a function of the API, or has no `choose(game)`.
fn check_functions(code: &str, ast: &AST) -> Result<(), Failure> {
    let at = |name| diagnose::definition_location(code, ast, name);
    let mut functions: Vec<_> = ast.iter_functions().filter(|f| f.this_type.is_none()).collect();
    // Rhai lists them in no fixed order, and the error must be the same each time.
    functions.sort_by_key(|function| (function.name, function.params.len()));
    for function in &functions {
        if let Some(entry) = reference::hidden_by(function.name, function.params.len()) {
            let problem = Problem::HidesApi { usage: entry.usage.to_owned() };
            return Err(Failure::new(problem, at(function.name)));
        }
    }
    functions.retain(|function| function.name == "choose");
    if functions.is_empty() {
        Err(Problem::NoChoose.into())
    } else if functions.iter().all(|function| function.params.len() != 1) {
        Err(Failure::new(Problem::ChooseParameters, at("choose")))
    } else {
        Ok(())
    }
}
