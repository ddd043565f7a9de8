//! What stands behind a turn request. Rhai and WebAssembly each have an implementation.

use kob_rules::TurnRequest;

use crate::{Failure, TurnReport};

/// It does not contain its bots in all ways, so users' code belongs in a child process or a web worker.
pub trait Runtime {
    fn load(&self, program: &[u8]) -> Result<Box<dyn CompiledBot>, Failure>;
}

pub trait CompiledBot {
    /// The same request gives the same report, on any machine.
    fn play(&self, request: &TurnRequest) -> TurnReport;
}
