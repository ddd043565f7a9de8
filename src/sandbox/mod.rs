//! Compiles and runs users' code in a child process of this same binary, where a bot that
//! exhausts time, memory or the stack takes down nothing but that child.

pub mod child;
mod limits;
mod messages;
mod parent;

pub use limits::out_of_memory;
pub use messages::Code;
pub use parent::{Launcher, Sandbox, SandboxError};
