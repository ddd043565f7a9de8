//! Which of the workshop's tools are on show. In the lessons, each comes with the one that needs it.

use leptos::prelude::*;

#[derive(Clone, Copy)]
pub enum Tool {
    NewMap,
    Reference,
    Territory,
    Rerun,
    Budget,
    Memory,
    Tests,
    Compare,
    /// Profiling, tuning and reviewing.
    Analysis,
    /// The choice of opponent, seat and seed.
    Setup,
    /// The title, the description, uploads and history.
    Files,
}

#[derive(Clone, Copy)]
pub struct Tools {
    /// `None` in the full workshop.
    pub lesson: Memo<Option<usize>>,
    /// For class work, whose code cannot be changed.
    pub is_read_only: bool,
}

impl Tools {
    pub fn has(self, tool: Tool) -> bool {
        if self.is_read_only {
            return matches!(tool, Tool::NewMap | Tool::Territory | Tool::Budget | Tool::Memory);
        }
        let Some(lesson) = self.lesson.get() else { return true };
        match tool {
            Tool::NewMap | Tool::Reference => lesson >= 2,
            Tool::Territory => lesson >= 3,
            Tool::Rerun => lesson >= 4,
            Tool::Budget => lesson >= 5,
            Tool::Memory => lesson >= 6,
            Tool::Compare => lesson >= 8,
            Tool::Tests | Tool::Analysis | Tool::Setup | Tool::Files => false,
        }
    }
}
