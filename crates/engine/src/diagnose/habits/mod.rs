//! What people who know another language type, and what Rhai has for it. To cover another habit, add
//! a row to one of the two tables, and a case to `tests/engine/habits.rs`.
//!
//! The tables are consulted only where there is already an error, so a row cannot refuse good code.
//! [`super::pattern`] describes the patterns. Of the rows that match, the first wins.

mod names;
mod syntax;

use kob_protocol::{CodeLocation, Failure, Mistake};

use super::{
    clipped,
    pattern::{Found, Matcher},
    source::Source,
};

#[derive(Clone, Copy)]
struct Habit {
    pattern: &'static str,
    kind: Mistake,
    /// A template of the Rhai to write.
    instead: &'static str,
    /// Whether that can simply replace the match, with one click.
    is_exact: bool,
    /// The type that must be before the dot, if it matters.
    receiver: Option<&'static str>,
    /// The numbers of the captures that must all be the same text.
    alike: &'static [usize],
}

/// Rhai has just this, in another spelling.
const fn exact(pattern: &'static str, instead: &'static str) -> Habit {
    Habit { pattern, kind: Mistake::Spelling, instead, is_exact: true, receiver: None, alike: &[] }
}

/// Rhai has something like it, which the author must adapt.
const fn similar(pattern: &'static str, instead: &'static str) -> Habit {
    Habit { kind: Mistake::Similar, is_exact: false, ..exact(pattern, instead) }
}

/// The kind's own sentence says it all.
const fn explained(pattern: &'static str, kind: Mistake) -> Habit {
    similar(pattern, "").says(kind)
}

impl Habit {
    const fn says(self, kind: Mistake) -> Self {
        Self { kind, ..self }
    }

    const fn on(self, receiver: &'static str) -> Self {
        Self { receiver: Some(receiver), ..self }
    }

    const fn alike(self, alike: &'static [usize]) -> Self {
        Self { alike, ..self }
    }

    fn accepts(&self, found: &Found) -> bool {
        self.alike
            .windows(2)
            .all(|pair| found.captures.get(pair[0] - 1) == found.captures.get(pair[1] - 1))
    }

    fn failure(&self, source: &Source, found: &Found, at: CodeLocation) -> Failure {
        let instead = found.fill(self.instead);
        let written = clipped(source.text(found.tokens.clone()));
        let fix = source.replace(found.tokens.clone(), &instead).filter(|_| self.is_exact);
        Failure::at(at, self.kind.with(&written, &clipped(&instead))).with_fix(fix)
    }
}

/// The habit that explains why Rhai cannot parse the code at `at`.
pub fn in_syntax(source: &Source, at: CodeLocation) -> Option<Failure> {
    let matcher = Matcher { source, error: source.index_at(at) };
    syntax::HABITS.iter().find_map(|habit| {
        let found = matcher.around_error(habit.pattern).filter(|found| habit.accepts(found))?;
        let marked = if habit.pattern.contains('^') { matcher.error } else { found.tokens.start };
        Some(habit.failure(source, &found, source.tokens.get(marked)?.at))
    })
}

/// The habit that explains the name at `at`, which is unknown or does not fit its values.
pub fn in_name(source: &Source, at: CodeLocation, receiver: Option<&str>) -> Option<Failure> {
    let matcher = Matcher { source, error: source.index_at(at) };
    let start = matcher.error - usize::from(source.word_before(matcher.error) == ".");
    let applies = |habit: &&Habit| habit.receiver.is_none() || habit.receiver == receiver;
    names::HABITS.iter().filter(applies).find_map(|habit| {
        Some(habit.failure(source, &matcher.starting_at(start, habit.pattern)?, at))
    })
}
