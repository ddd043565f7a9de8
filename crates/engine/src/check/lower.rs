//! Makes the checker's tree from Rhai's, and finds the declaration of each variable.

use std::collections::{BTreeMap, BTreeSet};

use kob_protocol::CodeLocation;
use rhai::{
    AST, ASTFlags, ASTNode, Expr, FnCallExpr, FnPtr, Module, Position, ScriptFuncDef, Shared, Stmt,
    StmtBlock,
};

use super::{
    tree::{Facts, Function, Kind, Name, Node, Script, Variable, VariableId},
    types::{CHANGING_METHODS, Type},
};
use crate::slots::location_of;

/// The keys of the maps that `game.territory()` gives, and that `catch` is given.
const GIVEN_FIELDS: &str = "mine theirs";
const ERROR_FIELDS: &str = "error message source line position function variable property index length expected actual type";

pub fn script(ast: &AST) -> Script {
    let (closures, mut functions): (Vec<_>, Vec<_>) =
        ast.iter_fn_def().partition(|function| function.name.starts_with("anon$"));
    functions.sort_by_key(|function| location_of(function.body.start_position()));
    let mut lowerer = Lowerer {
        closures: closures.into_iter().map(|closure| (closure.name.as_str(), closure)).collect(),
        function_names: functions.iter().map(|function| function.name.as_str()).collect(),
        scope: Vec::new(),
        scope_by_name: BTreeMap::new(),
        variables: Vec::new(),
        facts: Facts::default(),
        function_start: 0,
        block_start: 0,
        last_location: CodeLocation::START,
    };
    lowerer.facts.fields.extend(GIVEN_FIELDS.split(' ').map(Name::from));

    let statements: Vec<_> = ast.statements().iter().map(|s| lowerer.statement(s)).collect();
    for (written, node) in ast.statements().iter().zip(&statements) {
        if let Kind::Let(id) = node.kind
            && !written.options().contains(ASTFlags::CONSTANT)
        {
            lowerer.facts.hidden_variables.push(id);
        }
    }
    // Only the constants stay in scope for the functions.
    for ids in lowerer.scope_by_name.values_mut() {
        ids.retain(|id| lowerer.facts.hidden_variables.binary_search(id).is_err());
    }
    let top_level = lowerer.node(Kind::Block, Position::START, statements);
    let lower = |function| {
        lowerer.function_start = lowerer.variables.len();
        lowerer.function(function, 0)
    };
    let functions = functions.into_iter().map(lower).collect();
    Script { top_level, functions, variables: lowerer.variables, facts: lowerer.facts }
}

struct Lowerer<'a> {
    closures: BTreeMap<&'a str, &'a Shared<ScriptFuncDef>>,
    function_names: BTreeSet<&'a str>,
    /// In both, the innermost is last.
    scope: Vec<VariableId>,
    scope_by_name: BTreeMap<Name, Vec<VariableId>>,
    variables: Vec<Variable>,
    facts: Facts,
    /// The first variables of the open function and of the open block.
    function_start: VariableId,
    block_start: VariableId,
    /// For the nodes to which Rhai gives none.
    last_location: CodeLocation,
}

impl Lowerer<'_> {
    fn locate(&mut self, position: Position) -> CodeLocation {
        self.last_location = location_of(position).unwrap_or(self.last_location);
        self.last_location
    }

    fn node(&mut self, kind: Kind, position: Position, children: Vec<Node>) -> Node {
        Node { kind, children, at: self.locate(position), value_type: Default::default() }
    }

    fn declare(&mut self, name: &Name, position: Position) -> VariableId {
        let id = self.variables.len();
        let at = self.locate(position);
        let outer = self.scope_by_name.get(name).and_then(|ids| ids.last());
        let hides_another =
            outer.is_some_and(|id| (self.function_start..self.block_start).contains(id));
        self.variables.push(Variable {
            name: name.clone(),
            at,
            is_assigned: false,
            may_change: false,
            is_read: false,
            hides_another,
        });
        self.scope.push(id);
        self.scope_by_name.entry(name.clone()).or_default().push(id);
        id
    }

    fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        let outer_start = std::mem::replace(&mut self.block_start, self.variables.len());
        let lowered = lower(self);
        self.block_start = outer_start;
        for id in self.scope.split_off(outer) {
            self.scope_by_name.get_mut(&self.variables[id].name).and_then(Vec::pop);
        }
        lowered
    }

    /// Rhai makes the variables that a closure captures its first parameters.
    fn function(&mut self, function: &Shared<ScriptFuncDef>, captured: usize) -> Function {
        self.scoped(|this| {
            let start = function.body.start_position();
            let own = function.params.iter().skip(captured);
            let parameters = own.map(|name| this.declare(name, start)).collect();
            // Rhai does not export the type of a function's body, so it is walked in a script.
            let mut module = Module::new();
            module.set_script_fn(function.clone());
            let mut statements = Vec::new();
            AST::new_from_module(module).walk(&mut |path| {
                if let [ASTNode::Stmt(statement)] = path {
                    statements.push(this.statement(statement));
                }
                true
            });
            let body = this.node(Kind::Block, start, statements);
            let uses_this = body.descendants().any(|node| matches!(node.kind, Kind::This));
            Function { name: function.name.clone(), parameters, body, uses_this }
        })
    }

    fn block(&mut self, block: &StmtBlock) -> Node {
        let statements = self.scoped(|this| block.iter().map(|s| this.statement(s)).collect());
        self.node(Kind::Block, block.position(), statements)
    }

    fn statement(&mut self, statement: &Stmt) -> Node {
        let has_flag = statement.options().contains(ASTFlags::BREAK);
        let (kind, children) = match statement {
            Stmt::Expr(value) => return self.expression(value),
            Stmt::FnCall(call, position) => return self.call(call, None, *position),
            Stmt::Block(block) => return self.block(block),
            Stmt::Var(declaration, ..) => {
                let value = self.expression(&declaration.1);
                (Kind::Let(self.declare(&declaration.0.name, declaration.0.pos)), vec![value])
            }
            Stmt::Assignment(assignment) => {
                let operator = assignment.0.get_op_assignment_info().map(|info| info.5);
                let children = self.expressions([&assignment.1.lhs, &assignment.1.rhs]);
                self.note_change(&children[0], operator.is_none());
                (Kind::Assign(operator), children)
            }
            Stmt::If(flow, _) => {
                let mut children = vec![self.expression(&flow.expr), self.block(&flow.body)];
                children.extend((!flow.branch.is_empty()).then(|| self.block(&flow.branch)));
                (Kind::If, children)
            }
            Stmt::Switch(switch, _) => {
                let mut children = vec![self.expression(&switch.0)];
                for case in &switch.1.expressions {
                    let guard_and_value = self.expressions([&case.lhs, &case.rhs]);
                    children.push(self.node(Kind::Block, case.rhs.position(), guard_and_value));
                }
                (Kind::Switch, children)
            }
            Stmt::While(flow, _)
                if matches!(flow.expr, Expr::Unit(_) | Expr::BoolConstant(true, _)) =>
            {
                (Kind::Loop, vec![self.block(&flow.body)])
            }
            Stmt::Do(flow, flags, _) if matches!(flow.expr, Expr::BoolConstant(value, _) if value != flags.contains(ASTFlags::NEGATED)) => {
                (Kind::Loop, vec![self.block(&flow.body)])
            }
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                (Kind::While, vec![self.expression(&flow.expr), self.block(&flow.body)])
            }
            Stmt::For(parts, _) => self.scoped(|this| {
                let (item, counter, flow) = &**parts;
                let items = this.expression(&flow.expr);
                if let Some(counter) = counter {
                    this.declare(&counter.name, counter.pos);
                }
                let item = this.declare(&item.name, item.pos);
                (Kind::For(item), vec![items, this.block(&flow.body)])
            }),
            Stmt::TryCatch(flow, _) => self.scoped(|this| {
                let body = this.block(&flow.body);
                if let Expr::Variable(error, _, position) = &flow.expr {
                    this.declare(&error.1, *position);
                    this.facts.fields.extend(ERROR_FIELDS.split(' ').map(Name::from));
                }
                (Kind::Try, vec![body, this.block(&flow.branch)])
            }),
            Stmt::BreakLoop(value, ..) => {
                let kind = if has_flag { Kind::Break } else { Kind::Continue };
                (kind, self.expressions(value.as_deref()))
            }
            Stmt::Return(value, ..) => {
                let kind = if has_flag { Kind::Throw } else { Kind::Return };
                (kind, self.expressions(value.as_deref()))
            }
            _ => (Kind::Literal(Type::Unknown), Vec::new()),
        };
        self.node(kind, statement.position(), children)
    }

    fn note_change(&mut self, target: &Node, is_replaced: bool) {
        match &target.kind {
            Kind::Variable(_, Some(id)) => self.variables[*id].is_assigned |= is_replaced,
            Kind::Property(field) if is_replaced => _ = self.facts.fields.insert(field.clone()),
            Kind::Index => {
                let key = &target.children[1];
                let is_text =
                    |part: &Node| matches!(part.kind, Kind::Text(_) | Kind::Literal(Type::Text));
                self.facts.computes_keys |=
                    !key.children.is_empty() && key.descendants().any(is_text);
            }
            Kind::This => self.facts.assigns_this |= is_replaced,
            _ => {}
        }
        match &target.root().kind {
            Kind::Variable(_, Some(id)) => self.variables[*id].may_change = true,
            Kind::Variable(name, None) => _ = self.facts.changed_unknowns.insert(name.clone()),
            _ => {}
        }
    }

    fn expressions<'e>(&mut self, values: impl IntoIterator<Item = &'e Expr>) -> Vec<Node> {
        values.into_iter().map(|value| self.expression(value)).collect()
    }

    fn expression(&mut self, value: &Expr) -> Node {
        if let Some(closure) = self.closure(value) {
            return closure;
        }
        let literal = |value_type| (Kind::Literal(value_type), Vec::new());
        let (kind, children) = match value {
            Expr::Stmt(block) => return self.block(block),
            Expr::FnCall(call, position) => return self.call(call, None, *position),
            Expr::Dot(link, ..) | Expr::Index(link, ..) => {
                let receiver = self.expression(&link.lhs);
                return self.chain(receiver, value, &link.rhs);
            }
            Expr::IntegerConstant(whole, _) => (Kind::Whole(*whole), Vec::new()),
            Expr::FloatConstant(..) => literal(Type::Decimal),
            Expr::BoolConstant(..) => literal(Type::Bool),
            Expr::Unit(_) => literal(Type::Nothing),
            Expr::StringConstant(text, _) => {
                self.facts.fields.insert(text.clone());
                (Kind::Text(text.clone()), Vec::new())
            }
            Expr::InterpolatedString(parts, _) => {
                (Kind::Literal(Type::Text), self.expressions(parts))
            }
            Expr::Array(items, _) => (Kind::Literal(Type::List), self.expressions(items)),
            Expr::Map(map, _) => {
                self.facts.fields.extend(map.0.iter().map(|(key, _)| key.name.clone()));
                (Kind::Literal(Type::Map), self.expressions(map.0.iter().map(|(_, field)| field)))
            }
            Expr::Variable(variable, ..) => {
                let name = &variable.1;
                let id = self.scope_by_name.get(name).and_then(|ids| ids.last());
                let id = id.copied();
                if let Some(id) = id {
                    self.variables[id].is_read = true;
                }
                (Kind::Variable(name.clone(), id), Vec::new())
            }
            Expr::ThisPtr(_) => (Kind::This, Vec::new()),
            Expr::And(parts, _) => (Kind::Operator("&&".into()), self.expressions(parts.iter())),
            Expr::Or(parts, _) => (Kind::Operator("||".into()), self.expressions(parts.iter())),
            Expr::Coalesce(parts, _) => {
                (Kind::Operator("??".into()), self.expressions(parts.iter()))
            }
            _ => literal(Type::Unknown),
        };
        self.node(kind, value.position(), children)
    }

    /// Rhai writes a closure as a pointer to a function, curried with whatever it captures.
    fn closure(&mut self, value: &Expr) -> Option<Node> {
        let (pointer, captured) = match value {
            Expr::Stmt(block) => match block.statements() {
                [Stmt::Share(_), Stmt::Expr(curry)] => match &**curry {
                    Expr::FnCall(curry, _) => (curry.args.first()?, curry.args.len() - 1),
                    _ => return None,
                },
                _ => return None,
            },
            _ => (value, 0),
        };
        let Expr::DynamicConstant(pointer, position) = pointer else { return None };
        let function = *self.closures.get(pointer.read_lock::<FnPtr>()?.fn_name())?;
        let body = self.function(function, captured).body;
        Some(self.node(Kind::Closure, *position, vec![body]))
    }

    /// `link` is the dot or index that follows `receiver`, and `rest` is its right side. That holds
    /// the rest of the chain too, unless the link is flagged as the last.
    fn chain(&mut self, receiver: Node, link: &Expr, rest: &Expr) -> Node {
        let is_last = link.options().contains(ASTFlags::BREAK);
        let (step, next) = match rest {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !is_last => (&next.lhs, Some(&next.rhs)),
            _ => (rest, None),
        };
        let node = match step {
            Expr::MethodCall(call, position) => self.call(call, Some(receiver), *position),
            Expr::Property(property, position) => {
                self.node(Kind::Property(property.2.clone()), *position, vec![receiver])
            }
            index => {
                let children = vec![receiver, self.expression(index)];
                self.node(Kind::Index, index.position(), children)
            }
        };
        match next {
            Some(next) => self.chain(node, rest, next),
            None => node,
        }
    }

    fn call(&mut self, call: &FnCallExpr, receiver: Option<Node>, position: Position) -> Node {
        let name = call.name.clone();
        self.facts.called.insert(name.clone());
        self.facts.has_open_scopes |= call.capture_parent_scope || name == "is_def_var";
        let is_method = receiver.is_some();
        let mut children = Vec::from_iter(receiver);
        children.extend(self.expressions(&call.args));
        let gets_this =
            is_method && (self.function_names.contains(name.as_str()) || name == "for_each");
        if let Some(first) = children.first()
            && (gets_this || CHANGING_METHODS.contains(&name.as_str()))
        {
            self.note_change(first, false);
        }
        let is_operator = !name.starts_with(|c: char| c.is_alphabetic() || c == '_');
        let kind = if is_operator { Kind::Operator(name) } else { Kind::Call { name, is_method } };
        self.node(kind, position, children)
    }
}
