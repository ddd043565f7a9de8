//! Finds changes to a copy that is then thrown away. A parameter is a copy, and so is the item of a
//! `for`. In Python, Java and JavaScript the original would change.

use std::collections::BTreeMap;

use kob_protocol::{CodeLocation, Failure, Mistake};

use super::{
    tree::{Function, Kind, Node, Script, VariableId},
    types::CHANGING_METHODS,
};
use crate::diagnose::{Explainer, clipped};

/// A flood fill that should share its marks has the same shape as a count of paths that should not.
/// Only the name tells them apart.
const SHARED_MARKS: [&str; 6] = ["seen", "visit", "mark", "explored", "done", "filled"];

pub fn lost_changes(script: &Script, function: &Function, explainer: &Explainer) -> Vec<Failure> {
    let copies = function.parameters.iter().map(|&id| (id, Copied::default())).collect();
    let mut walk =
        Walk { script, function, explainer, copies, step: 0, loops: Vec::new(), closures: 0 };
    walk.visit(&function.body, Fate::Used);
    let warnings = walk.copies.iter().filter_map(|(&id, copy)| {
        // Only the first change counts. A later one may undo it, as in backtracking.
        let (at, visible_from) = copy.first_change?;
        let name = &script.variables[id].name;
        let kind = if copy.last_read >= visible_from {
            return None;
        } else if copy.last_passed_on < visible_from {
            Mistake::ChangedCopy
        } else if SHARED_MARKS.iter().any(|word| name.to_lowercase().contains(word)) {
            Mistake::CopiedEachCall
        } else {
            return None;
        };
        Some(Failure::at(at, kind.with(&clipped(name), "")))
    });
    warnings.collect()
}

/// The numbers are steps of the walk.
#[derive(Default)]
struct Copied {
    /// How many loops are around its declaration.
    loop_depth: usize,
    /// Where it is, and the first step that could see it. In a loop, that is the loop's start.
    first_change: Option<(CodeLocation, usize)>,
    last_read: usize,
    /// To a call that [`Walk::is_flood`].
    last_passed_on: usize,
}

/// What becomes of a node's value.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Used,
    Summed,
    Dropped,
}

struct Walk<'a> {
    script: &'a Script,
    function: &'a Function,
    explainer: &'a Explainer<'a>,
    copies: BTreeMap<VariableId, Copied>,
    step: usize,
    /// The step at which each open loop began.
    loops: Vec<usize>,
    /// How many closures the walk is inside.
    closures: usize,
}

impl Walk<'_> {
    fn visit(&mut self, node: &Node, fate: Fate) {
        self.step += 1;
        match (&node.kind, &node.children[..]) {
            (Kind::Variable(_, Some(id)), _) => {
                // A closure may be called at any later time.
                let step = if self.closures > 0 { usize::MAX } else { self.step };
                if let Some(copy) = self.copies.get_mut(id) {
                    copy.last_read = copy.last_read.max(step);
                }
            }
            (_, [target, rest @ ..]) if self.is_change(node, target, fate) => {
                self.visit_all(rest, Fate::Used);
                self.change(target);
            }
            (Kind::Call { .. }, arguments) if self.is_flood(node, fate) => {
                for argument in arguments {
                    match argument.variable().and_then(|id| self.copies.get_mut(&id)) {
                        Some(copy) => copy.last_passed_on = self.step,
                        None => self.visit(argument, Fate::Used),
                    }
                }
            }
            (Kind::For(id), [items, body]) => {
                self.visit(items, Fate::Used);
                self.loops.push(self.step + 1);
                self.copies
                    .insert(*id, Copied { loop_depth: self.loops.len(), ..Copied::default() });
                self.visit(body, Fate::Dropped);
                self.loops.pop();
            }
            (Kind::While | Kind::Loop, [condition @ .., body]) => {
                self.loops.push(self.step);
                self.visit_all(condition, Fate::Used);
                self.visit(body, Fate::Dropped);
                self.loops.pop();
            }
            (Kind::Closure, body) => {
                self.closures += 1;
                self.visit_all(body, Fate::Used);
                self.closures -= 1;
            }
            (Kind::Block, [statements @ .., last]) => {
                self.visit_all(statements, Fate::Dropped);
                self.visit(last, fate);
            }
            (Kind::If, [condition, blocks @ ..]) => {
                self.visit(condition, Fate::Used);
                self.visit_all(blocks, fate);
            }
            (Kind::Assign(Some("+")), parts) => self.visit_all(parts, Fate::Summed),
            (_, parts) if node.is_operator(&["+"]) => self.visit_all(parts, Fate::Summed),
            (_, children) => self.visit_all(children, Fate::Used),
        }
    }

    fn visit_all(&mut self, nodes: &[Node], fate: Fate) {
        nodes.iter().for_each(|node| self.visit(node, fate));
    }

    /// Whether all that `node` does is to change a part of a variable.
    fn is_change(&self, node: &Node, target: &Node, fate: Fate) -> bool {
        let is_change = match (&node.kind, &target.kind) {
            (Kind::Assign(_), Kind::Property(_)) => true,
            // The copies of a table share it.
            (Kind::Assign(_), Kind::Index) => !self.script.facts.called.contains("table"),
            (Kind::Call { name, is_method: true }, _) => {
                let gives_a_value =
                    matches!(name.as_str(), "pop" | "remove" | "shift" | "retain" | "drain");
                CHANGING_METHODS.contains(&name.as_str())
                    && !self.explainer.callables.is_own(name)
                    && !self.script.facts.fields.contains(name)
                    && (fate == Fate::Dropped || !gives_a_value)
            }
            _ => false,
        };
        is_change && self.closures == 0 && target.root().variable().is_some()
    }

    fn change(&mut self, target: &Node) {
        if let [receiver, index @ ..] = &target.children[..] {
            self.visit_all(index, Fate::Used);
            return self.change(receiver);
        }
        self.step += 1;
        if let Some(copy) = target.variable().and_then(|id| self.copies.get_mut(&id)) {
            let visible_from = self.loops.get(copy.loop_depth).copied().unwrap_or(self.step);
            copy.first_change.get_or_insert((target.at, visible_from));
        }
    }

    /// Whether this is a recursive call as a flood fill makes it, in the belief that what it marks is
    /// shared. A search for paths wants its copies, and it compares the results or counts the depth.
    fn is_flood(&self, call: &Node, fate: Fate) -> bool {
        let is_recursive =
            matches!(&call.kind, Kind::Call { name, .. } if *name == self.function.name);
        let counts_depth = call.children.iter().any(|argument| {
            let counted = argument.children.first().and_then(Node::variable);
            argument.is_operator(&["+", "-"])
                && counted.is_some_and(|id| {
                    let name = self.script.variables[id].name.as_str();
                    !matches!(name, "row" | "col" | "r" | "c" | "x" | "y" | "i" | "j")
                })
        });
        is_recursive && fate != Fate::Used && !counts_depth
    }
}
