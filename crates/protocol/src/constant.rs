//! Giving a bot's top-level constants other values.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Where the value of a `const NAME = value;` is in the code, in bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConstantSpan {
    pub name: String,
    pub value: Range<usize>,
}

impl ConstantSpan {
    /// The value and whether it is a whole number, if it is written as a plain number.
    pub fn number_in(&self, code: &str) -> Option<(f64, bool)> {
        let literal = code.get(self.value.clone())?.replace(['_', ' '], "");
        let value = literal.parse::<f64>().ok().filter(|value| value.is_finite())?;
        Some((value, literal.parse::<i64>().is_ok()))
    }
}

/// `spans` are those of `code`. Each of `values` is a name, and the code to put after its `=`.
pub fn with_constants<'a>(
    code: &str,
    spans: &[ConstantSpan],
    values: impl Iterator<Item = (&'a str, &'a str)>,
) -> String {
    let values: Vec<_> = values.collect();
    let mut changed = code.to_owned();
    for span in spans.iter().rev() {
        if let Some((_, value)) = values.iter().rfind(|(name, _)| *name == span.name) {
            // The lines after it keep their numbers.
            let line_breaks = "\n".repeat(code[span.value.clone()].matches('\n').count());
            changed.replace_range(span.value.clone(), &format!("{value}{line_breaks}"));
        }
    }
    changed
}
