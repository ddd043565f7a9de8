//! A bot in a web worker.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker};

use crate::{
    protocol::{TurnReport, WorkerJob},
    ui::browser::start_worker,
};

/// Dropping it terminates the worker, whatever the bot is doing.
pub struct BotWorker {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl BotWorker {
    /// `report` gets `None` if the worker could not be loaded, or broke.
    pub fn start(report: impl Fn(Option<TurnReport>) + Copy + 'static) -> Self {
        let worker = start_worker();
        let on_message = move |event: &web_sys::Event| {
            let json = event.unchecked_ref::<MessageEvent>().data().as_string();
            report(json.and_then(|json| serde_json::from_str(&json).ok()));
        };
        let listeners = [
            EventListener::new(&worker, "message", on_message),
            EventListener::new(&worker, "error", move |_| report(None)),
        ];
        Self { worker, _listeners: listeners }
    }

    pub fn ask(&self, job: &WorkerJob) {
        _ = self.worker.post_message(&serde_json::to_string(job).unwrap_or_default().into());
    }
}

impl Drop for BotWorker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
