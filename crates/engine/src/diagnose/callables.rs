//! The functions and properties that a bot can use: the engine's, and its own.

use std::{any::TypeId, collections::BTreeMap};

use rhai::{AST, Dynamic, Engine};

use crate::reference;

/// Rhai handles these itself, and does not list them.
const KEYWORDS: [&str; 7] =
    ["type_of", "Fn", "call", "curry", "is_shared", "is_def_var", "is_def_fn"];

pub struct Callables {
    /// The parameters of each overload. A property is named `get$NAME`, as in Rhai.
    native: BTreeMap<String, Vec<Vec<TypeId>>>,
    /// The names of each overload's parameters.
    own: BTreeMap<String, Vec<Vec<String>>>,
}

impl Callables {
    pub fn new(engine: &Engine, ast: &AST) -> Self {
        let listed = engine.collect_fn_metadata(
            None,
            |info| Some((info.metadata.name.to_string(), info.metadata.param_types.to_vec())),
            true,
        );
        let mut native = BTreeMap::<_, Vec<_>>::new();
        for (name, parameters) in listed {
            native.entry(name).or_default().push(parameters);
        }
        let mut own = BTreeMap::<_, Vec<_>>::new();
        for function in ast.iter_functions() {
            let parameters = function.params.iter().map(|&name| name.to_owned()).collect();
            own.entry(function.name.to_owned()).or_default().push(parameters);
        }
        Self { native, own }
    }

    /// Whether Rhai takes this call whatever its arguments, or the bot has a function for it. The
    /// value before the dot is no parameter of a bot's own function.
    pub fn takes_any(&self, name: &str, count: usize) -> bool {
        let mut overloads = self.own.get(name).into_iter().flatten();
        KEYWORDS.contains(&name) || overloads.any(|parameters| parameters.len() == count)
    }

    pub fn is_own(&self, name: &str) -> bool {
        self.own.contains_key(name)
    }

    pub fn is_function(&self, name: &str) -> bool {
        self.is_own(name) || self.native.contains_key(name)
    }

    /// The value before the dot is the first argument. `None` stands for a value of any type.
    pub fn native_takes(&self, name: &str, arguments: &[Option<TypeId>]) -> bool {
        let fits = |(&parameter, argument): (&TypeId, &Option<TypeId>)| {
            parameter == TypeId::of::<Dynamic>() || argument.is_none_or(|id| id == parameter)
        };
        self.native.get(name).into_iter().flatten().any(|parameters| {
            parameters.len() == arguments.len() && parameters.iter().zip(arguments).all(fits)
        })
    }

    pub fn has_property(&self, name: &str, receiver: Option<TypeId>) -> bool {
        self.native_takes(&format!("get${name}"), &[receiver])
    }

    /// Each function as it is called, `name()`, and each property as it is read, `name`.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let all = self.native.keys().chain(self.own.keys());
        let written = all.map(|name| match name.strip_prefix("get$") {
            Some(property) => property.to_owned(),
            None => format!("{name}()"),
        });
        written.filter(|name| name.starts_with(char::is_alphabetic) && !name.contains('$'))
    }

    /// How a function of the bot or of the API is written. Of the API's forms, it is the nearest to a
    /// call with this many `arguments`, counting the value before the dot.
    pub fn usage(&self, name: &str, arguments: usize) -> Option<String> {
        if let Some(parameters) = self.own.get(name).and_then(|overloads| overloads.iter().min()) {
            return Some(super::clipped(&format!("{name}({})", parameters.join(", "))));
        }
        // Arrays and strings have these too, so the API's form for sets would mislead.
        if matches!(name, "len" | "is_empty" | "contains" | "shift") {
            return None;
        }
        let entries = reference::entries().map(|(_, entry)| entry);
        let nearest = entries.filter(|entry| entry.name() == name).min_by_key(|entry| {
            let receivers = usize::from(entry.usage.contains('.'));
            let taken = receivers + entry.arity().unwrap_or(0);
            // Arguments are more often forgotten than made up.
            (taken < arguments, taken.abs_diff(arguments))
        });
        nearest.map(|entry| entry.usage.to_owned())
    }

    /// The same for one of Rhai's functions, whose parameters have no names.
    pub fn shortest_usage(&self, name: &str, is_method: bool) -> String {
        let count = self.native.get(name).into_iter().flatten().map(Vec::len).min().unwrap_or(0);
        match ["a", "b", "c", "d"].get(..count).unwrap_or_default() {
            [receiver, rest @ ..] if is_method => format!("{receiver}.{name}({})", rest.join(", ")),
            all => format!("{name}({})", all.join(", ")),
        }
    }
}
