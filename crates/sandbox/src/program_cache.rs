//! The compiled bots that a child keeps, so that a turn need not compile its bot again.

use std::rc::Rc;

use hashlink::LruCache;
use kob_engine::heap;
use kob_protocol::{CompiledBot, Failure};

use crate::code::CodeHash;

/// An LRU cache that is limited by the bytes that its programs hold, and not by their number.
pub struct ProgramCache {
    /// It has no limit of its own, so that nothing leaves it without being taken off `bytes`.
    programs: LruCache<CodeHash, CachedProgram>,
    bytes: isize,
    capacity_bytes: isize,
}

struct CachedProgram {
    program: Rc<dyn CompiledBot>,
    bytes: isize,
}

impl ProgramCache {
    pub fn new(capacity_bytes: isize) -> Self {
        Self { programs: LruCache::new_unbounded(), bytes: 0, capacity_bytes }
    }

    /// What the programs hold of the heap. The cache's own index is left out: it adds about 100
    /// bytes to a program's few thousand, and keeps them for reuse when the program is evicted.
    pub fn bytes(&self) -> isize {
        self.bytes
    }

    pub fn get(&mut self, hash: &CodeHash) -> Option<Rc<dyn CompiledBot>> {
        self.programs.get(hash).map(|cached| cached.program.clone())
    }

    /// Keeps what `compile` makes, even if it is larger than the whole cache. A program's size is
    /// how far the heap grew while it compiled.
    pub fn insert_with(
        &mut self,
        hash: CodeHash,
        compile: impl FnOnce() -> Result<Box<dyn CompiledBot>, Failure>,
    ) -> Result<Rc<dyn CompiledBot>, Failure> {
        let held_before = heap::held();
        let program = Rc::<dyn CompiledBot>::from(compile()?);
        let bytes = heap::held() - held_before;

        self.bytes += bytes;
        while self.bytes > self.capacity_bytes
            && let Some((_, evicted)) = self.programs.remove_lru()
        {
            self.bytes -= evicted.bytes;
        }
        let cached = CachedProgram { program: program.clone(), bytes };
        if let Some(replaced) = self.programs.insert(hash, cached) {
            self.bytes -= replaced.bytes;
        }
        Ok(program)
    }
}

#[cfg(test)]
mod tests {
    use kob_engine::{BotEngine, RhaiRuntime};
    use kob_protocol::Runtime;

    use super::*;

    /// Compiles a bot that holds a little over 10,000 bytes: its string, and its source.
    fn insert(cache: &mut ProgramCache, engine: &RhaiRuntime, number: u8) {
        let code = format!("fn choose(game) {{ \"{number:05000}\" }}");
        cache.insert_with([number; 32], || engine.load(code.as_bytes())).unwrap();
    }

    #[test]
    fn the_program_that_was_used_longest_ago_is_evicted() {
        let engine = RhaiRuntime::new(BotEngine::default());
        let mut cache = ProgramCache::new(isize::MAX);
        insert(&mut cache, &engine, 1);
        insert(&mut cache, &engine, 2);
        // There is no room for a third.
        cache.capacity_bytes = cache.bytes() + 5_000;

        assert!(cache.get(&[1; 32]).is_some());
        insert(&mut cache, &engine, 3);
        let kept = [1, 2, 3].map(|number| cache.get(&[number; 32]).is_some());
        assert_eq!(kept, [true, false, true]);
    }

    #[test]
    fn evictions_do_not_look_like_a_leak() {
        let engine = RhaiRuntime::new(BotEngine::default());
        let mut cache = ProgramCache::new(100_000);
        let held_at_start = heap::held();
        for number in 0..=u8::MAX {
            insert(&mut cache, &engine, number);
        }
        assert!((50_000..=100_000).contains(&cache.bytes()));
        let unexplained = heap::held() - held_at_start - cache.bytes();
        assert!(unexplained.abs() < 50_000, "{unexplained} bytes");
    }
}
