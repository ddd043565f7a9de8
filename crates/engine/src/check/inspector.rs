//! Goes through a script in order, works out each node's type, and warns of names that do not exist
//! and of values that cannot fit.

use std::collections::BTreeSet;

use kob_protocol::{CodeLocation, Failure, Mistake, Problem};

use super::{
    MOST_WARNINGS,
    tree::{Kind, Name, Node, Script, VariableId},
    types::Type,
    variables::UnknownVariable,
};
use crate::{
    constants::DIRECTIONS,
    diagnose::{Explainer, clipped},
};

const ORDERINGS: [&str; 4] = ["<", "<=", ">", ">="];

pub fn inspect(script: &Script, explainer: &Explainer) -> Vec<Failure> {
    let mut inspector = Inspector {
        script,
        explainer,
        types: vec![Type::Unknown; script.variables.len()],
        scope: Vec::new(),
        undeclared: BTreeSet::new(),
        needs_this: script
            .functions
            .iter()
            .filter(|function| function.uses_this)
            .map(|function| (&function.name, function.parameters.len()))
            .collect(),
        open_blocks: 0,
        is_in_function: false,
        fields_searched: 0,
        warnings: Vec::new(),
    };
    for statement in &script.top_level.children {
        inspector.visit(statement);
    }
    inspector.scope.retain(|id| script.facts.hidden_variables.binary_search(id).is_err());
    inspector.is_in_function = true;
    let constants = inspector.scope.len();
    for function in &script.functions {
        // If the bot calls `choose` itself, it may pass anything.
        let gets_the_game = function.is_choose() && !script.facts.called.contains("choose");
        for &parameter in &function.parameters {
            inspector.declare(parameter, if gets_the_game { Type::Game } else { Type::Unknown });
        }
        inspector.visit(&function.body);
        inspector.scope.truncate(constants);
        inspector.undeclared.clear();
    }
    inspector.warnings
}

struct Inspector<'a> {
    script: &'a Script,
    explainer: &'a Explainer<'a>,
    /// Of each variable.
    types: Vec<Type>,
    /// For guessing what a misspelt name was meant to be.
    scope: Vec<VariableId>,
    /// Names that were assigned with no `let`. One warning is enough for each.
    undeclared: BTreeSet<Name>,
    /// The names and numbers of parameters of the functions that use `this`.
    needs_this: BTreeSet<(&'a Name, usize)>,
    open_blocks: usize,
    is_in_function: bool,
    /// A search for a near name may find none, and so not count towards the most warnings.
    fields_searched: usize,
    warnings: Vec<Failure>,
}

impl Inspector<'_> {
    fn warn(&mut self, explain: impl FnOnce(&Self) -> Failure) -> Type {
        if self.warnings.len() < MOST_WARNINGS {
            let warning = explain(self);
            self.warnings.push(warning);
        }
        Type::Reported
    }

    fn declare(&mut self, id: VariableId, first_type: Type) {
        let variable = &self.script.variables[id];
        let facts = &self.script.facts;
        self.types[id] = match first_type {
            _ if variable.is_assigned || facts.has_open_scopes || facts.assigns_this => {
                Type::Unknown
            }
            Type::Reported | Type::Nothing => Type::Unknown,
            _ if variable.may_change => first_type.after_a_change(),
            _ => first_type,
        };
        self.scope.push(id);
    }

    fn visit(&mut self, node: &Node) -> Type {
        let outer = self.scope.len();
        let is_block = usize::from(matches!(node.kind, Kind::Block));
        self.open_blocks += is_block;
        let found = match (&node.kind, &node.children[..]) {
            (Kind::Let(id), [value]) => {
                let first_type = self.visit(value);
                self.empty_braces(value);
                self.declare(*id, first_type);
                return Type::Nothing;
            }
            (Kind::For(id), [items, body]) => {
                let items_type = self.visit(items);
                if items_type == Type::Whole {
                    self.warn(|_| {
                        Failure::at(
                            items.start(),
                            Mistake::Similar.with("for i in n", "for i in 0..n"),
                        )
                    });
                } else if matches!(items_type, Type::Map | Type::Snake | Type::Game) {
                    self.warn(|_| Failure::at(items.start(), Problem::NotIterable));
                }
                self.declare(*id, items_type.item());
                self.visit(body);
                Type::Unknown
            }
            (Kind::Assign(None), [Node { kind: Kind::Variable(name, None), at, .. }, value]) => {
                self.visit(value);
                self.unknown_variable(name, *at, true);
                Type::Nothing
            }
            _ => {
                let types: Vec<_> = node.children.iter().map(|child| self.visit(child)).collect();
                self.check(node, &types)
            }
        };
        self.open_blocks -= is_block;
        self.scope.truncate(outer);
        node.value_type.set(found);
        found
    }

    /// `types` are those of the node's children.
    fn check(&mut self, node: &Node, types: &[Type]) -> Type {
        match &node.kind {
            Kind::Whole(_) => Type::Whole,
            Kind::Text(_) => Type::Text,
            Kind::Literal(literal) => *literal,
            Kind::Closure => Type::Closure,
            Kind::Variable(_, Some(id)) => self.types[*id],
            Kind::Variable(name, None) if DIRECTIONS.contains(&name.as_str()) => Type::Whole,
            Kind::Variable(name, None) => self.unknown_variable(name, node.at, false),
            Kind::Property(_) | Kind::Index | Kind::Call { is_method: true, .. }
                if types[0] == Type::Reported =>
            {
                Type::Reported
            }
            Kind::Property(name) => self.property(node, name, types[0]),
            Kind::Call { name, is_method } => self.call(node, name, *is_method, types),
            Kind::Index => self.index(node, types[0], types[1]),
            Kind::Operator(symbol) => self.operator(node, symbol, types),
            Kind::If | Kind::While => {
                self.condition(&node.children[0]);
                Type::Unknown
            }
            _ => Type::Unknown,
        }
    }

    fn unknown_variable(&mut self, name: &Name, at: CodeLocation, is_assigned: bool) -> Type {
        // A function's name is a value too.
        let is_function = self.explainer.callables.is_own(name) && !is_assigned;
        if is_function || self.script.facts.has_open_scopes || self.undeclared.contains(name) {
            return Type::Unknown;
        }
        if is_assigned {
            self.undeclared.insert(name.clone());
        }
        self.warn(|this| {
            let Self { is_in_function, ref scope, .. } = *this;
            let unknown = UnknownVariable {
                name,
                at,
                is_assigned,
                is_in_function,
                is_in_inner_block: this.open_blocks > 1,
                in_scope: scope,
            };
            unknown.explain(this.script, this.explainer)
        })
    }

    fn property(&mut self, node: &Node, name: &Name, receiver: Type) -> Type {
        let fields = &self.script.facts.fields;
        let may_be_a_map = matches!(receiver, Type::Unknown | Type::Map);
        if may_be_a_map && (fields.contains(name) || self.script.facts.computes_keys) {
            return Type::Unknown;
        }
        if self.explainer.callables.has_property(name, receiver.id()) {
            return Type::of_property(name);
        }
        self.fields_searched += 1;
        if self.fields_searched > MOST_WARNINGS {
            return Type::Unknown;
        }
        let fields = fields.iter().filter(|_| may_be_a_map).map(Name::to_string);
        let warning = self.explainer.bad_property(name, receiver.name(), fields, node.at);
        // A map's key can be put together as the bot runs, and a missing one is only `()`.
        let has_no_guess = matches!(warning.problem, Problem::UnknownName { suggestion: None, .. });
        if may_be_a_map && has_no_guess { Type::Unknown } else { self.warn(|_| warning) }
    }

    fn call(&mut self, node: &Node, name: &Name, is_method: bool, types: &[Type]) -> Type {
        let explainer = self.explainer;
        let callables = &explainer.callables;
        if !is_method
            && self.needs_this.contains(&(name, types.len()))
            && !self.script.facts.has_open_scopes
        {
            let instead = format!("this.{name}");
            let problem = Mistake::NeedsThis.with(&clipped(name), &clipped(&instead));
            return self.warn(|_| {
                Failure::at(node.at, problem).with_fix(explainer.replace(node.at, name, &instead))
            });
        }
        let is_closure_in_a_map = is_method
            && matches!(types[0], Type::Unknown | Type::Map)
            && self.script.facts.fields.contains(name);
        let takes_any = callables.takes_any(name, types.len() - usize::from(is_method));
        if takes_any || is_closure_in_a_map {
            return Type::Unknown;
        }
        let ids: Vec<_> = types.iter().map(|found| found.id()).collect();
        let count_fits = callables.native_takes(name, &vec![None; types.len()]);
        // Rhai has more forms of `contains` than it lists.
        if count_fits && (name == "contains" || callables.native_takes(name, &ids)) {
            return Type::of_call(name);
        }
        self.warn(|this| {
            let variable = this.scope.iter().rfind(|&&id| this.script.variables[id].name == *name);
            if let Some(&id) = variable.filter(|_| !is_method && !callables.is_function(name)) {
                if this.types[id].is_list() {
                    let [found, instead] = [format!("{name}(i)"), format!("{name}[i]")];
                    return Failure::at(
                        node.at,
                        Mistake::Similar.with(&clipped(&found), &clipped(&instead)),
                    );
                }
                let instead = format!("{name}.call");
                let problem = Mistake::Spelling.with(&clipped(name), &clipped(&instead));
                return Failure::at(node.at, problem)
                    .with_fix(explainer.replace(node.at, name, &instead));
            }
            let names: Vec<_> = types.iter().map(|found| found.name().unwrap_or("?")).collect();
            let warning = explainer.bad_call(name, &names, node.at);
            match warning.problem {
                Problem::WrongArguments { usage, .. } if !count_fits => {
                    let usage = usage.unwrap_or_else(|| callables.shortest_usage(name, is_method));
                    Failure::at(node.at, Mistake::ArgumentCount.with(&clipped(name), &usage))
                }
                _ => warning,
            }
        })
    }

    fn index(&mut self, node: &Node, receiver: Type, index: Type) -> Type {
        match (receiver, index) {
            (_, Type::Decimal) => self.warn(|_| {
                let problem = Problem::WrongType { wanted: "i64".into(), found: "f64".into() };
                Failure::at(node.children[1].start(), problem)
            }),
            (Type::Cell, _) => self.warn(|_| Failure::at(node.at, Mistake::CellXy)),
            (Type::Moves | Type::ListOfCells, Type::Whole) => receiver.item(),
            _ => Type::Unknown,
        }
    }

    fn operator(&mut self, node: &Node, symbol: &str, types: &[Type]) -> Type {
        let first = &node.children[0];
        let is_chained = if node.is_operator(&ORDERINGS) {
            first.is_operator(&ORDERINGS)
        } else {
            // Two truth values may well be compared.
            symbol == "==" && first.is_operator(&["=="]) && types[1] == Type::Whole
        };
        if is_chained {
            self.warn(|this| this.explainer.chained_comparison(node.at));
        } else if matches!(symbol, "&&" | "||" | "!") {
            node.children.iter().for_each(|operand| self.condition(operand));
        } else if symbol == "*" && types[0].is_list() {
            let problem = Mistake::Similar.with("[0] * n", "let list = []; list.pad(n, 0);");
            return self.warn(|_| Failure::at(node.at, problem));
        }
        Type::of_operator(symbol, types)
    }

    fn condition(&mut self, node: &Node) {
        if let Some(found) = node.value_type.get().name().filter(|&found| found != "bool") {
            self.warn(|this| this.explainer.bad_condition(found, node.start()));
        }
    }

    /// `{}` is an empty block, whose value is `()`.
    fn empty_braces(&mut self, value: &Node) {
        if matches!(value.kind, Kind::Block) && value.children.is_empty() {
            self.warn(|this| {
                Failure::at(value.at, Mistake::Map)
                    .with_fix(this.explainer.replace(value.at, "{", "#{"))
            });
        }
    }
}
