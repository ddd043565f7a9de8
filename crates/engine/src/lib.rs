//! The bot engine: Rhai, the bot API and the budget. The server's child processes, the command
//! line and the browser's worker all run this same code.
//!
//! [`BotEngine`] compiles a [`Program`] and runs its turns. Rhai gives our functions no context of
//! ours, so the state of the running turn is in thread-locals, which each turn resets.

mod api;
mod check;
mod constant_spans;
mod constants;
mod diagnose;
mod engine;
mod free_variables;
pub mod heap;
mod house;
mod language;
mod memory;
pub mod meter;
mod notes;
mod profile;
mod program;
pub mod reference;
mod runtime;
mod slots;
mod spare_blocks;

pub use api::names as api_names;
pub use constant_spans::constant_spans;
pub use diagnose::source::{Source, Token, TokenKind};
pub use engine::BotEngine;
pub use house::house_code;
use kob_protocol::Problem;
pub use profile::Profiler;
pub use program::Program;
use rhai::{Dynamic, EvalAltResult, Position};
pub use runtime::RhaiRuntime;

type RhaiResult<T> = Result<T, Box<EvalAltResult>>;

/// An error of our own, carried through Rhai so that it gathers a location and a call stack.
fn raise(problem: Problem) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(Dynamic::from(problem), Position::NONE).into()
}
