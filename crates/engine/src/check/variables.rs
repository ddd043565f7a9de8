//! Explains a variable that is not in scope.

use kob_protocol::{CodeLocation, Failure, Mistake, Problem};

use super::tree::{Name, Script, VariableId};
use crate::{
    constants::DIRECTIONS,
    diagnose::{Explainer, clipped},
};

pub struct UnknownVariable<'a> {
    pub name: &'a Name,
    pub at: CodeLocation,
    /// It stands before a plain `=`.
    pub is_assigned: bool,
    pub is_in_function: bool,
    pub is_in_inner_block: bool,
    pub in_scope: &'a [VariableId],
}

impl UnknownVariable<'_> {
    pub fn explain(&self, script: &Script, explainer: &Explainer) -> Failure {
        let Self { name, at, .. } = *self;
        let mut hidden = script.facts.hidden_variables.iter().map(|&id| &script.variables[id]);
        if self.is_in_function
            && let Some(variable) = hidden.find(|variable| variable.name == *name)
        {
            let is_changed = variable.may_change || script.facts.changed_unknowns.contains(name);
            let fix = explainer.make_constant(variable.at).filter(|_| !is_changed);
            return Failure::at(at, Problem::NotVisibleInFunction { name: clipped(name) })
                .with_fix(fix);
        }
        if script.variables.iter().any(|variable| variable.name == *name) && !self.is_assigned {
            return Failure::at(at, Mistake::OutOfScope.with(&clipped(name), ""));
        }
        if let Some(habit) = explainer.habit(name, None, at).filter(|_| !self.is_assigned) {
            return habit;
        }
        let known = self.in_scope.iter().map(|&id| script.variables[id].name.to_string());
        let unknown = explainer.unknown_name(name, known.chain(DIRECTIONS.map(String::from)), at);
        if !self.is_assigned {
            return unknown;
        }
        // It may be a new variable however near another name is, so then there is no one fix.
        if let Problem::UnknownName { suggestion: Some(near), .. } = &unknown.problem {
            return Failure::at(at, Mistake::NewOrMisspelt.with(&clipped(name), near));
        }
        let declaration = format!("let {name}");
        let problem = Mistake::Undeclared.with(&clipped(name), &clipped(&declaration));
        // In inner braces, the `let` may well belong further out.
        let fix = explainer.replace(at, name, &declaration).filter(|_| !self.is_in_inner_block);
        Failure::at(at, problem).with_fix(fix)
    }
}
