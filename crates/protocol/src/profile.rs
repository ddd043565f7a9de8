//! Where a bot's operations go.

use serde::{Deserialize, Serialize};

/// The name under which the code outside any function is counted.
pub const TOP_LEVEL: &str = "(top level)";

/// A profiled turn may take this many times the time that a real one may.
pub const PROFILING_SLOWDOWN: u64 = 4;

/// Each list sums to `total`. An operation counts for the statement that does it, and not for its callers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OpsProfile {
    pub total: u64,
    /// The costliest first.
    pub functions: Vec<FunctionOps>,
    /// In the order of the code. A statement counts for the line on which it starts.
    pub lines: Vec<LineOps>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FunctionOps {
    pub name: String,
    pub calls: u64,
    pub ops: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LineOps {
    pub line: u32,
    pub ops: u64,
}

impl OpsProfile {
    pub fn add(&mut self, other: Self) {
        self.total += other.total;
        for function in other.functions {
            match self.functions.iter_mut().find(|known| known.name == function.name) {
                Some(known) => {
                    known.calls += function.calls;
                    known.ops += function.ops;
                }
                None => self.functions.push(function),
            }
        }
        self.functions.sort_by_key(|function| std::cmp::Reverse(function.ops));
        for line in other.lines {
            match self.lines.binary_search_by_key(&line.line, |known| known.line) {
                Ok(index) => self.lines[index].ops += line.ops,
                Err(index) => self.lines.insert(index, line),
            }
        }
    }

    pub fn percent(&self, ops: u64) -> f64 {
        100.0 * ops as f64 / self.total.max(1) as f64
    }
}
