//! Finds the variables that a function uses and does not declare, from its syntax tree.

use std::collections::BTreeSet;

use rhai::{AST, ASTNode, Expr, ImmutableString, Module, ScriptFuncDef, Shared, Stmt};

/// Those of its closures are included: where a closure is made, the parser puts a read of each
/// variable that it captures.
pub fn free_variables(function: &Shared<ScriptFuncDef>) -> BTreeSet<ImmutableString> {
    // Rhai does not export the type of a function's body, so it can be walked only in a script.
    let mut module = Module::new();
    module.set_script_fn(function.clone());
    let mut names = BTreeSet::new();
    AST::new_from_module(module).walk(&mut |path| visit(path, &mut names));
    names
}

/// Looks at the last node of `path`. It always returns `true`, which tells Rhai to walk on.
fn visit(path: &[ASTNode], names: &mut BTreeSet<ImmutableString>) -> bool {
    match path.last() {
        Some(ASTNode::Expr(Expr::Variable(variable, ..))) => {
            let (local_index, name) = &**variable;
            if local_index.is_none() {
                names.insert(name.clone());
            }
        }
        // The value of a `break` is the one expression that Rhai 1.27's walk skips.
        Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) => {
            value.walk(&mut Vec::new(), &mut |path| visit(path, names));
        }
        // `is_def_var("NAME")` names a variable in a string, and asks whether it is in scope.
        Some(ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _)))
            if call.name == "is_def_var" =>
        {
            if let [Expr::StringConstant(name, _)] = &call.args[..] {
                names.insert(name.clone());
            }
        }
        _ => {}
    }
    true
}
