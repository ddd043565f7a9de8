//! Compiling a bot.

use std::collections::BTreeSet;

use kob_protocol::{CODE_BYTES, Failure, Place, Problem};
use rhai::{AST, ASTFlags, Engine, Expr, ImmutableString, Stmt};

use crate::{constants::NameFilter, diagnose, reference, slots, slots::Insertions};

/// A bot that compiles and defines `choose(game)`.
pub struct Program {
    pub(super) functions: AST,
    /// The top-level code, cut after each constant so that functions can see it from then on.
    pub(super) top_level: Vec<Stretch>,
    pub(super) slots: NameFilter,
    pub(super) insertions: Insertions,
    pub(super) choose_at: Option<Place>,
}

pub(super) struct Stretch {
    pub code: AST,
    pub constant: Option<ImmutableString>,
}

impl Program {
    pub(super) fn compile(engine: &Engine, code: &str) -> Result<Self, Failure> {
        if code.len() > CODE_BYTES {
            return Err(Problem::CodeTooLong.into());
        }
        let code = code.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let parse = |code: &str| engine.compile(code).map_err(|e| diagnose::parse_error(code, e));
        let written = parse(&code)?;
        check_functions(&code, &written)?;

        let constants = written.statements().iter().filter_map(constant_defined_by);
        let large = constants.filter(|(_, value)| !is_small(value));
        let large: BTreeSet<_> = large.map(|(name, _)| name.as_str()).collect();
        let (ast, insertions) = match slots::declare(&code, &written, &large) {
            Some((code, insertions)) => (parse(&code)?, insertions),
            None => (written.clone(), Insertions::default()),
        };
        let stretches = ast.statements().split_inclusive(|s| constant_defined_by(s).is_some());
        let top_level = stretches.map(|statements| Stretch {
            code: AST::new(statements.iter().cloned(), ast.shared_lib().clone()),
            constant: statements.last().and_then(constant_defined_by).map(|(name, _)| name.clone()),
        });
        Ok(Self {
            top_level: top_level.collect(),
            functions: AST::new_from_module(ast.shared_lib().clone()),
            slots: NameFilter::of(large.into_iter()),
            insertions,
            choose_at: diagnose::definition(&code, &written, "choose"),
        })
    }
}

fn constant_defined_by(statement: &Stmt) -> Option<(&ImmutableString, &Expr)> {
    match statement {
        Stmt::Var(parts, flags, _) if flags.contains(ASTFlags::CONSTANT) => {
            Some((&parts.0.name, &parts.1))
        }
        _ => None,
    }
}

/// Whether the value is plainly one that costs nothing to copy.
fn is_small(value: &Expr) -> bool {
    value.is_constant()
        && !matches!(value, Expr::Array(..) | Expr::Map(..) | Expr::DynamicConstant(..))
}

fn check_functions(code: &str, ast: &AST) -> Result<(), Failure> {
    let at = |name| diagnose::definition(code, ast, name);
    let mut functions: Vec<_> = ast.iter_functions().filter(|f| f.this_type.is_none()).collect();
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
