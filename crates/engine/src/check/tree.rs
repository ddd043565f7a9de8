//! The checker's own syntax tree. Rhai's is shaped for running: its chains of dots nest to the right,
//! and a closure is a function elsewhere. Here each node is a kind and a list of children.

use std::{cell::Cell, collections::BTreeSet};

use kob_protocol::CodeLocation;
use rhai::ImmutableString;

use super::types::Type;

pub type Name = ImmutableString;
/// An index into [`Script::variables`].
pub type VariableId = usize;

pub struct Node {
    pub kind: Kind,
    pub children: Vec<Node>,
    /// For a call, a property or an operator, where its name is.
    pub at: CodeLocation,
    /// Filled in by the inspector.
    pub value_type: Cell<Type>,
}

/// The comments list the children.
pub enum Kind {
    Whole(i64),
    Text(Name),
    /// Any other literal: its elements.
    Literal(Type),
    /// `None` if no variable of that name is in scope.
    Variable(Name, Option<VariableId>),
    This,
    /// The receiver.
    Property(Name),
    /// The receiver and the index.
    Index,
    /// The receiver, if it is a method, and the arguments.
    Call {
        name: Name,
        is_method: bool,
    },
    /// The operands.
    Operator(Name),
    /// The body.
    Closure,
    /// The statements.
    Block,
    /// The value.
    Let(VariableId),
    /// The target and the value. `+=` and its like have their operator.
    Assign(Option<&'static str>),
    /// The condition, the first block, and any `else` block.
    If,
    /// The subject, and a block for each case.
    Switch,
    /// The body. `while true` is one too.
    Loop,
    /// The condition and the body.
    While,
    /// The items and the body.
    For(VariableId),
    /// The body and the handler.
    Try,
    /// These three may have a value.
    Return,
    Throw,
    Break,
    Continue,
}

impl Node {
    /// This node and all below it, except for the bodies of closures.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            if !matches!(node.kind, Kind::Closure) {
                pending.extend(node.children.iter().rev());
            }
            Some(node)
        })
    }

    pub fn start(&self) -> CodeLocation {
        self.descendants().map(|node| node.at).min().unwrap_or(self.at)
    }

    /// The `a` of `a.b[0]`.
    pub fn root(&self) -> &Node {
        match (&self.kind, self.children.first()) {
            (Kind::Property(_) | Kind::Index, Some(receiver)) => receiver.root(),
            _ => self,
        }
    }

    pub fn variable(&self) -> Option<VariableId> {
        match self.kind {
            Kind::Variable(_, id) => id,
            _ => None,
        }
    }

    pub fn is_reported(&self) -> bool {
        self.value_type.get() == Type::Reported
    }

    pub fn is_operator(&self, symbols: &[&str]) -> bool {
        matches!(&self.kind, Kind::Operator(symbol) if symbols.contains(&symbol.as_str()))
    }
}

pub struct Variable {
    pub name: Name,
    pub at: CodeLocation,
    /// It is given another value with `=`.
    pub is_assigned: bool,
    /// It is changed in place, or a method is called on it that might change it.
    pub may_change: bool,
    pub is_read: bool,
    /// A variable of its function, outside its own braces, has the same name.
    pub hides_another: bool,
}

pub struct Function {
    pub name: Name,
    pub parameters: Vec<VariableId>,
    pub body: Node,
    pub uses_this: bool,
}

impl Function {
    pub fn is_choose(&self) -> bool {
        self.name == "choose" && self.parameters.len() == 1
    }
}

pub struct Script {
    pub top_level: Node,
    /// In the order of the code.
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    pub facts: Facts,
}

/// What is true of the whole script.
#[derive(Default)]
pub struct Facts {
    /// The top-level `let`s, which functions cannot see.
    pub hidden_variables: Vec<VariableId>,
    /// Every name that a map could have as a key.
    pub fields: BTreeSet<Name>,
    /// It puts text together to make a key, so `fields` is not complete.
    pub computes_keys: bool,
    /// The names that are changed, though no variable in scope has them.
    pub changed_unknowns: BTreeSet<Name>,
    pub called: BTreeSet<Name>,
    /// It uses `f!()` or `is_def_var`, so the text does not show which variables are in scope.
    pub has_open_scopes: bool,
    /// It has `this = …`, with which a method can give its receiver any type.
    pub assigns_this: bool,
}
