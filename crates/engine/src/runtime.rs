//! Rhai as a [`Runtime`], within the cap on memory.

use std::rc::Rc;

use kob_protocol::{CompiledBot, Failure, Runtime, TurnReport};
use kob_rules::TurnRequest;

use crate::{BotEngine, Program, heap};

pub struct RhaiRuntime(Rc<BotEngine>);

struct RhaiBot {
    engine: Rc<BotEngine>,
    program: Program,
}

impl RhaiRuntime {
    pub fn new(engine: BotEngine) -> Self {
        Self(Rc::new(engine))
    }

    pub fn warnings(&self, code: &str) -> Vec<Failure> {
        heap::capped(|| self.0.warnings(code))
    }
}

impl Runtime for RhaiRuntime {
    fn load(&self, code: &[u8]) -> Result<Box<dyn CompiledBot>, Failure> {
        let program = heap::capped(|| self.0.compile(&String::from_utf8_lossy(code)))?;
        Ok(Box::new(RhaiBot { engine: self.0.clone(), program }))
    }
}

impl CompiledBot for RhaiBot {
    fn play(&self, request: &TurnRequest) -> TurnReport {
        heap::capped(|| self.engine.run(&self.program, request))
    }
}
