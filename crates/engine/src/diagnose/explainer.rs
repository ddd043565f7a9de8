//! Explains a name or a value that is wrong, alike whether the checker foresaw it or a turn met it.

use kob_protocol::{CodeLocation, Failure, Fix, Mistake, Problem};
use rhai::{AST, Engine};

use super::{
    callables::Callables,
    clipped, habits,
    pattern::Matcher,
    source::Source,
    spelling::{Guess, nearest},
};

/// Types are named here as Rhai's `type_of` names them.
pub struct Explainer<'a> {
    pub callables: Callables,
    source: Source<'a>,
}

impl<'a> Explainer<'a> {
    pub fn new(engine: &Engine, code: &'a str, ast: &AST) -> Self {
        Self { callables: Callables::new(engine, ast), source: Source::new(code) }
    }

    pub fn habit(&self, name: &str, receiver: Option<&str>, at: CodeLocation) -> Option<Failure> {
        habits::in_name(&self.source, at, receiver).filter(|_| !self.callables.is_own(name))
    }

    /// `written` ends in `()` if it is a call, and so does each function among `known`.
    pub fn unknown_name(
        &self,
        written: &str,
        known: impl Iterator<Item = String>,
        at: CodeLocation,
    ) -> Failure {
        let name = clipped(written);
        let guess = nearest(&name, known);
        let fix = guess.as_ref().and_then(|guess| self.respell(written, guess, at));
        let suggestion = guess.map(|guess| guess.name);
        Failure::at(at, Problem::UnknownName { name, suggestion }).with_fix(fix)
    }

    fn respell(&self, written: &str, guess: &Guess, at: CodeLocation) -> Option<Fix> {
        let index = self.source.index_at(at);
        if !guess.is_alone || self.source.word(index) != written.trim_end_matches("()") {
            return None;
        }
        match (written.ends_with("()"), guess.name.strip_suffix("()")) {
            (true, Some(function)) => self.source.replace(index..index + 1, function),
            (true, None) if self.source.word(index + 2) != ")" => None,
            (true, None) => self.source.replace(index..index + 3, &guess.name),
            (false, _) => self.source.replace(index..index + 1, &guess.name),
        }
    }

    /// A call that no function takes. `types` are those of its arguments, the receiver's first.
    pub fn bad_call(&self, name: &str, types: &[&str], at: CodeLocation) -> Failure {
        if let Some(habit) = self.habit(name, types.first().copied(), at) {
            return habit;
        }
        if !self.callables.is_function(name) {
            return self.unknown_name(&format!("{name}()"), self.callables.names(), at);
        }
        let call = clipped(&format!("{name}({})", types.join(", ")));
        let usage = self.callables.usage(name, types.len());
        Failure::at(at, Problem::WrongArguments { call, usage })
    }

    /// `fields` are those of the bot's maps, if the receiver may be one.
    pub fn bad_property(
        &self,
        name: &str,
        receiver: Option<&str>,
        fields: impl Iterator<Item = String>,
        at: CodeLocation,
    ) -> Failure {
        if let Some(habit) = self.habit(name, receiver, at) {
            return habit;
        }
        match receiver {
            Some(receiver) if self.callables.has_property(name, None) => {
                let call = format!("{receiver}.{name}");
                let usage = self.callables.usage(name, 1);
                Failure::at(at, Problem::WrongArguments { call, usage })
            }
            _ => self.unknown_name(name, self.callables.names().chain(fields), at),
        }
    }

    /// A value of another type stands at `at`, where `true` or `false` is needed.
    pub fn bad_condition(&self, found: &str, at: CodeLocation) -> Failure {
        let matcher = Matcher { source: &self.source, error: self.source.index_at(at) };
        let value = matcher.around_error("if/while/&&/||/!/( VALUE {/&&/||/)");
        let is_negated = value.as_ref().is_some_and(|value| value.captures[0] == "!");
        let text = value.as_ref().map_or("value", |value| value.captures[1]);
        let is_collection = matches!(found, "array" | "moves" | "cells" | "map" | "string");
        let instead = match (found, is_negated) {
            (_, false) if is_collection => format!("!{text}.is_empty()"),
            (_, true) if is_collection => format!("{text}.is_empty()"),
            ("i64" | "f64", false) => format!("{text} != 0"),
            ("i64" | "f64", true) => format!("{text} == 0"),
            (_, false) => format!("{text} != ()"),
            (_, true) => format!("{text} == ()"),
        };
        let fix = value.filter(|_| is_collection).and_then(|value| {
            let start = value.tokens.start + usize::from(!is_negated);
            self.source.replace(start..value.tokens.end - 1, &instead)
        });
        Failure::at(at, Mistake::Condition.with(found, &clipped(&instead))).with_fix(fix)
    }

    /// `at` is the second of the two operators.
    pub fn chained_comparison(&self, at: CodeLocation) -> Failure {
        let matcher = Matcher { source: &self.source, error: self.source.index_at(at) };
        let Some(found) = matcher.around_error("VALUE </<=/>/>=/== VALUE ^ </<=/>/>=/== VALUE")
        else {
            return Failure::at(at, Mistake::Chained.with("a < b < c", "a < b && b < c"));
        };
        let instead = found.fill("$1 $2 $3 && $3 $4 $5");
        let written = clipped(self.source.text(found.tokens.clone()));
        let failure = Failure::at(at, Mistake::Chained.with(&written, &clipped(&instead)));
        failure.with_fix(self.source.replace(found.tokens, &instead))
    }

    /// Replaces the token at `at`, if it is `old`.
    pub fn replace(&self, at: CodeLocation, old: &str, new: &str) -> Option<Fix> {
        let index = self.source.index_at(at);
        self.source.replace(index..index + 1, new).filter(|_| self.source.word(index) == old)
    }

    /// Drops the `let` of the variable whose name is declared at `at`.
    pub fn make_assignment(&self, at: CodeLocation) -> Option<Fix> {
        let index = self.source.index_at(at);
        let fix = self.source.replace(index.checked_sub(1)?..index + 1, self.source.word(index));
        fix.filter(|_| self.source.word_before(index) == "let")
    }

    /// Makes a constant of the variable whose name is declared at `at`.
    pub fn make_constant(&self, at: CodeLocation) -> Option<Fix> {
        let keyword = self.source.tokens.get(self.source.index_at(at).checked_sub(1)?)?;
        self.replace(keyword.at, "let", "const")
    }
}
