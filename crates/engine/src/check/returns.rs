//! Finds the ways through `choose` that give no direction.

use kob_protocol::{Failure, Mistake, Problem};

use super::{
    tree::{Function, Kind, Node, Script},
    types::Type,
};
use crate::{
    constants::DIRECTIONS,
    diagnose::{Explainer, clipped},
};

pub fn bad_returns(script: &Script, choose: &Function, explainer: &Explainer) -> Vec<Failure> {
    let mut ends = Ends {
        explainer,
        has_answer: script.facts.called.contains("answer"),
        warnings: Vec::new(),
    };
    ends.value(&choose.body);
    for node in choose.body.descendants().filter(|node| matches!(node.kind, Kind::Return)) {
        match node.children.first() {
            Some(value) => ends.value(value),
            None => ends.nothing(node),
        }
    }
    ends.warnings
}

struct Ends<'a> {
    explainer: &'a Explainer<'a>,
    /// A bot that calls `answer` may mean to loop until its budget ends.
    has_answer: bool,
    warnings: Vec<Failure>,
}

impl Ends<'_> {
    fn nothing(&mut self, node: &Node) {
        self.warnings.push(Failure::at(node.start(), Mistake::NoReturn));
    }

    /// Checks a node whose value `choose` returns.
    fn value(&mut self, node: &Node) {
        match (&node.kind, &node.children[..]) {
            _ if always_leaves(node) => {}
            (Kind::Block, [.., last]) => self.value(last),
            (Kind::If, [_, then, otherwise]) => {
                self.value(then);
                self.value(otherwise);
            }
            // With no `_`, the cases may still cover every value that can come.
            (Kind::Switch, [_, cases @ ..]) => cases.iter().for_each(|case| self.value(case)),
            (Kind::For(_) | Kind::While, _) if self.has_answer || breaks_with_a_value(node) => {}
            (Kind::Block | Kind::If | Kind::For(_) | Kind::While, _) => self.nothing(node),
            (Kind::Let(_) | Kind::Assign(_), _) => self.nothing(node),
            (Kind::Text(text), _) => {
                let direction = DIRECTIONS.iter().find(|name| name.eq_ignore_ascii_case(text));
                let quoted = format!("\"{text}\"");
                let fix = direction.and_then(|name| self.explainer.replace(node.at, &quoted, name));
                let problem = Problem::StringReturned { text: clipped(text) };
                self.warnings.push(Failure::at(node.at, problem).with_fix(fix));
            }
            (Kind::Whole(number), _) if !(0..4).contains(number) => {
                let problem = Problem::NotADirection { value: number.to_string() };
                self.warnings.push(Failure::at(node.at, problem));
            }
            _ => self.of_type(node),
        }
    }

    fn of_type(&mut self, node: &Node) {
        let problem = match node.value_type.get() {
            Type::Whole => return,
            Type::Nothing => Mistake::NoReturn.into(),
            Type::Decimal => Mistake::ReturnsDecimal.into(),
            other => match other.name() {
                Some(name) => Mistake::ReturnsOther.with(name, ""),
                None => return,
            },
        };
        self.warnings.push(Failure::at(node.start(), problem));
    }
}

/// Whether the code after this node is never reached.
fn always_leaves(node: &Node) -> bool {
    match (&node.kind, &node.children[..]) {
        (Kind::Return | Kind::Throw, _) => true,
        (Kind::Block, statements) => statements.iter().any(always_leaves),
        (Kind::If, [_, then, otherwise]) => always_leaves(then) && always_leaves(otherwise),
        (Kind::Loop, _) => !node.descendants().any(|inner| matches!(inner.kind, Kind::Break)),
        _ => false,
    }
}

fn breaks_with_a_value(node: &Node) -> bool {
    node.descendants().any(|inner| matches!(inner.kind, Kind::Break) && !inner.children.is_empty())
}
