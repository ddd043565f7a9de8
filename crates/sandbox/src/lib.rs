//! Compiles and runs users' code in a child process of this same binary, where a bot that
//! exhausts time, memory or the stack takes down nothing but that child.

pub mod child;
mod code;
mod limits;
mod messages;
mod parent;
mod program_cache;

pub use code::Code;
pub use parent::{Launcher, Sandbox, SandboxError};

/// A child caps a bot's memory by counting allocations. The allocator is declared here, and not in
/// the binary, because this crate is optimised in every profile.
#[global_allocator]
static HEAP: kob_engine::heap::CappedHeap =
    kob_engine::heap::CappedHeap { overflow: limits::out_of_memory };
