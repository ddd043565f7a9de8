//! A bot's pinned positions, and how its code does in them.

use std::collections::BTreeMap;

use kob_protocol::{ErrorCode, Failure, Pin, PinId};
use kob_rules::{Direction, TurnRequest};
use leptos::prelude::*;

use crate::{
    api::{
        Reply,
        workshop::{create_pin, delete_pin, list_pins},
    },
    ui::{
        browser::Task,
        workshop::{bout::Turn, debug::Debugger, write::Document},
    },
};

#[derive(Clone, Copy)]
pub struct Tests {
    pub(super) document: Document,
    pub(super) pins: RwSignal<Vec<Pin>>,
    /// A pin that is missing here is still to be run.
    pub(super) choices: RwSignal<BTreeMap<PinId, Result<Direction, Failure>>>,
    pub(super) trouble: RwSignal<Option<ErrorCode>>,
    debugger: Debugger,
    task: Task,
}

impl Tests {
    /// They run when the workshop opens, and on each save.
    pub fn new(document: Document, debugger: Debugger) -> Self {
        let (pins, choices, trouble) = Default::default();
        let tests = Self { document, pins, choices, trouble, debugger, task: Task::new() };
        Effect::new(move || {
            document.saved.track();
            tests.run();
        });
        tests
    }

    /// With the code in the editor.
    pub(super) fn run(self) {
        self.choices.write().clear();
        self.task.start(async move {
            self.trouble.set(self.fetch_and_run().await.err().map(|error| error.code));
        });
    }

    async fn fetch_and_run(self) -> Reply<()> {
        let Some(bot) = self.document.id.get_untracked() else { return Ok(()) };
        let code = self.document.code.get_untracked();
        // With the server down, those that are known can still be run.
        let fetched = list_pins(bot).await.map(|pins| self.pins.set(pins));
        for pin in self.pins.get_untracked() {
            let turn =
                Turn::think(self.debugger.workers, code.clone(), self.request(&pin)?).await?;
            self.choices.write().insert(pin.id, turn.report.choice);
        }
        fetched
    }

    fn request(self, pin: &Pin) -> Reply<TurnRequest> {
        let line = pin.position.parse().map_err(|_| ErrorCode::BadPosition)?;
        Ok(TurnRequest {
            line,
            seed: pin.seed,
            budget: self.debugger.budget.get_untracked(),
            memory: pin.memory.clone(),
        })
    }

    pub(super) fn open(self, pin: &Pin) {
        self.request(pin).into_iter().for_each(|asked| self.debugger.open_position(asked));
    }

    pub(super) async fn add(self, asked: TurnRequest, name: String, ways: String) -> Reply<()> {
        let bot = self.document.id.get_untracked().ok_or(ErrorCode::NotFound)?;
        create_pin(bot, name, asked.line.to_string(), asked.seed, asked.memory.0, ways).await?;
        self.run();
        Ok(())
    }

    pub(super) async fn remove(self, id: PinId) {
        let Some(bot) = self.document.id.get_untracked() else { return };
        match delete_pin(bot, id).await {
            Ok(()) => _ = self.pins.try_update(|pins| pins.retain(|pin| pin.id != id)),
            Err(error) => _ = self.trouble.try_set(Some(error.code)),
        }
    }

    /// `None` until it has been run.
    pub(super) fn passes(self, pin: &Pin) -> Option<bool> {
        Some(self.choices.read().get(&pin.id)?.as_ref().is_ok_and(|way| pin.accepted.contains(way)))
    }
}
