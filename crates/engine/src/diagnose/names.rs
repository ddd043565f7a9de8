//! Guesses what an author meant by a name that does not exist.

use rhai::{ASTNode, Engine, Stmt};

use crate::{Program, constants::DIRECTIONS};

/// A function as it is called, `name()`, or a property as it is read, `name`.
pub fn callables(engine: &Engine, program: &Program) -> Vec<String> {
    let native =
        engine.collect_fn_metadata(None, |info| Some(info.metadata.name.to_string()), true);
    let own = program.functions.iter_functions().map(|function| function.name.to_owned());
    let written = native.into_iter().chain(own).map(|name| match name.strip_prefix("get$") {
        Some(property) => property.to_owned(),
        None => name + "()",
    });
    written.filter(|name| name.starts_with(char::is_alphabetic) && !name.contains('$')).collect()
}

/// Every variable that the bot declares anywhere, and the directions.
pub fn variables(program: &Program) -> Vec<String> {
    let mut names = DIRECTIONS.map(str::to_owned).to_vec();
    names.extend(top_level_variables(program));
    for function in program.functions.iter_functions() {
        names.extend(function.params.iter().map(|&name| name.to_owned()));
    }
    program.functions.walk(&mut |path| {
        match path.last() {
            Some(ASTNode::Stmt(Stmt::Var(parts, ..))) => names.push(parts.0.name.to_string()),
            Some(ASTNode::Stmt(Stmt::For(parts, ..))) => names.push(parts.0.name.to_string()),
            _ => {}
        }
        true
    });
    names
}

pub fn top_level_variables(program: &Program) -> impl Iterator<Item = String> {
    let statements = program.top_level.iter().flat_map(|part| part.code.statements());
    statements.filter_map(|statement| match statement {
        Stmt::Var(parts, ..) => Some(parts.0.name.to_string()),
        _ => None,
    })
}

/// The known name nearest to `written`, if one is near enough. Letter case, underscores and
/// brackets count for nothing, so `safeMoves` finds `safe_moves()`.
pub fn nearest(written: &str, known: Vec<String>) -> Option<String> {
    let normalised = |name: &str| name.to_lowercase().replace(['_', '(', ')'], "");
    let wanted = normalised(written);
    let scored = known.into_iter().filter(|name| name != written).map(|name| {
        let distance = strsim::osa_distance(&wanted, &normalised(&name));
        // Of two as near, a function is preferred for a call, and a property for a property.
        let is_other_kind = name.ends_with(')') != written.ends_with(')');
        (distance, is_other_kind, name)
    });
    let (distance, _, name) = scored.min()?;
    (distance <= wanted.len() / 3).then_some(name)
}
