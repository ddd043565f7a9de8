//! A bot's pinned positions, and how its code does in them.

use std::{collections::BTreeMap, sync::Arc};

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
        workshop::{bot_turn::BotTurn, debug::Debugger, write::BotDocument},
    },
};

#[derive(Clone, Copy)]
pub struct PinnedTests {
    pub(super) document: BotDocument,
    pub(super) pins: RwSignal<Vec<Pin>>,
    /// A pin that is missing here is still to be run.
    pub(super) choices: RwSignal<BTreeMap<PinId, Result<Direction, Failure>>>,
    /// The code that made those choices.
    ran_on: RwSignal<Option<Arc<str>>>,
    pub(super) error: RwSignal<Option<ErrorCode>>,
    debugger: Debugger,
    task: Task,
}

impl PinnedTests {
    /// They run when the workshop opens, and on each save.
    pub fn new(document: BotDocument, debugger: Debugger) -> Self {
        let tests = Self {
            document,
            pins: RwSignal::default(),
            choices: RwSignal::default(),
            ran_on: RwSignal::new(None),
            error: RwSignal::new(None),
            debugger,
            task: Task::new(),
        };
        Effect::new(move || {
            document.stored.track();
            if document.is_open.get() {
                tests.run();
            }
        });
        tests
    }

    /// Runs every test with the code in the editor.
    pub(super) fn run(self) {
        self.choices.write().clear();
        self.task.start(async move {
            let result = self.fetch_and_run().await;
            self.error.set(result.err().map(|error| error.code));
        });
    }

    async fn fetch_and_run(self) -> Reply<()> {
        let Some(bot) = self.document.id.get_untracked() else { return Ok(()) };
        let code = self.document.code.get_untracked();
        self.ran_on.set(Some(code.clone()));
        // With the server down, the pins from an earlier fetch are still run, and the error comes last.
        let fetched = list_pins(bot).await.map(|pins| self.pins.set(pins));
        for pin in self.pins.get_untracked() {
            let request = self.request(&pin)?;
            let turn = BotTurn::run(self.debugger.workers, code.clone(), request).await?;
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
        if let Ok(request) = self.request(pin) {
            self.debugger.open_position(request);
        }
    }

    /// `directions` holds a digit for each move that passes.
    pub async fn add(self, request: TurnRequest, name: String, directions: String) -> Reply<()> {
        let bot = self.document.id.get_untracked().ok_or(ErrorCode::NotFound)?;
        let TurnRequest { line, seed, memory, .. } = request;
        create_pin(bot, name, line.to_string(), seed, memory.0, directions).await?;
        self.run();
        Ok(())
    }

    pub(super) async fn remove(self, id: PinId) {
        let Some(bot) = self.document.id.get_untracked() else { return };
        match delete_pin(bot, id).await {
            Ok(()) => _ = self.pins.try_update(|pins| pins.retain(|pin| pin.id != id)),
            Err(error) => _ = self.error.try_set(Some(error.code)),
        }
    }

    /// Whether the code has changed since they were run.
    pub(super) fn is_stale(self) -> bool {
        self.ran_on.read().as_ref().is_some_and(|code| *code != self.document.code.get())
    }

    /// `None` until it has been run on the code in the editor.
    pub(super) fn passes(self, pin: &Pin) -> Option<bool> {
        if self.is_stale() {
            return None;
        }
        let choices = self.choices.read();
        let choice = choices.get(&pin.id)?;
        Some(choice.as_ref().is_ok_and(|direction| pin.accepted.contains(direction)))
    }
}
