//! How much a module may hold while it runs.

use wasmi::ResourceLimiter;
use wasmi_core::LimiterError;

const LINEAR_MEMORY_BYTES: usize = 64 << 20;
/// A compiler makes one table, with an entry for each function whose address is taken.
const TABLES: usize = 4;
const TABLE_ENTRIES: usize = 100_000;
pub const CALL_DEPTH: usize = 10_000;
/// For locals and operands. Arrays and structs on the stack are in the module's own memory.
pub const STACK_BYTES: usize = 8 << 20;

/// A refusal makes the instruction give -1, as a real machine's `malloc` gives null.
#[derive(Default)]
pub struct Limits {
    /// A crash that follows is put down to this.
    pub has_refused_memory: bool,
}

impl ResourceLimiter for Limits {
    fn memory_growing(
        &mut self,
        _: usize,
        bytes: usize,
        _: Option<usize>,
    ) -> Result<bool, LimiterError> {
        self.has_refused_memory |= bytes > LINEAR_MEMORY_BYTES;
        Ok(bytes <= LINEAR_MEMORY_BYTES)
    }

    fn table_growing(
        &mut self,
        _: usize,
        entries: usize,
        _: Option<usize>,
    ) -> Result<bool, LimiterError> {
        Ok(entries <= TABLE_ENTRIES)
    }

    fn instances(&self) -> usize {
        1
    }

    fn tables(&self) -> usize {
        TABLES
    }

    fn memories(&self) -> usize {
        1
    }
}
