//! Finds values that are worked out and then thrown away, where the author meant to return or keep them.

use kob_protocol::{Failure, Mistake};

use super::tree::{Function, Kind, Node, Script};
use crate::diagnose::{Explainer, clipped};

/// Calls that look as if they might change something, and only give a value.
const ONLY_GIVE_A_VALUE: [&str; 6] = ["min", "max", "abs", "after", "step", "to_int"];

pub fn unused_values(script: &Script, function: &Function, explainer: &Explainer) -> Vec<Failure> {
    let mut search = Search { script, explainer, warnings: Vec::new() };
    search.visit(&function.body, true);
    // For `choose`, there is a warning of the missing direction.
    if let Some(last) = function.body.children.last().filter(|_| !function.is_choose())
        && let Kind::Let(id) = last.kind
    {
        let problem = Mistake::EndsWithLet
            .with(&clipped(&function.name), &clipped(&script.variables[id].name));
        search.warnings.push(Failure::at(last.at, problem));
    }
    search.warnings
}

struct Search<'a> {
    script: &'a Script,
    explainer: &'a Explainer<'a>,
    warnings: Vec<Failure>,
}

impl Search<'_> {
    fn visit(&mut self, node: &Node, is_used: bool) {
        match (&node.kind, &node.children[..]) {
            (Kind::Block, [statements @ .., last]) => {
                statements.iter().for_each(|statement| self.visit(statement, false));
                self.visit(last, is_used);
            }
            (Kind::If, [_, blocks @ ..]) => {
                blocks.iter().for_each(|block| self.visit(block, is_used))
            }
            (Kind::For(_) | Kind::While | Kind::Loop, [.., body]) => self.visit(body, false),
            (Kind::Let(id), _) => {
                let variable = &self.script.variables[*id];
                if variable.hides_another && !variable.is_read && !self.script.facts.has_open_scopes
                {
                    let problem = Mistake::Shadowing.with(&clipped(&variable.name), "");
                    let fix = self.explainer.make_assignment(variable.at);
                    self.warnings.push(Failure::at(variable.at, problem).with_fix(fix));
                }
            }
            _ if !is_used && self.only_gives_a_value(node) => {
                self.warnings.push(Failure::at(node.start(), Mistake::UnusedValue));
            }
            _ => {}
        }
    }

    /// A node that has a warning already is left alone.
    fn only_gives_a_value(&self, node: &Node) -> bool {
        match &node.kind {
            Kind::Call { name, .. } => {
                ONLY_GIVE_A_VALUE.contains(&name.as_str())
                    && !self.explainer.callables.is_own(name)
                    && !node.is_reported()
            }
            Kind::Variable(..) | Kind::Whole(_) | Kind::Index => !node.is_reported(),
            _ => node.is_operator(&["==", "+", "-"]),
        }
    }
}
