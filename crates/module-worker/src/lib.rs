//! What a web worker loads when it is first asked to run a module. The browser could run the module
//! itself, but would not count its work as the server does.
#![cfg(target_arch = "wasm32")]

use kob_protocol::{CompiledBot, Failure, Runtime, TurnReport, WorkerReply, WorkerRequest};
use kob_rules::TurnRequest;
use kob_wasm::WasmRuntime;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen]
pub struct LoadedModule(Result<Box<dyn CompiledBot>, Failure>);

#[wasm_bindgen]
impl LoadedModule {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Self {
        Self(WasmRuntime.load(bytes))
    }

    /// Takes a [`WorkerRequest`] and gives a [`WorkerReply`], both as JSON.
    pub fn answer(&self, request: &str) -> Result<String, JsError> {
        let request: WorkerRequest = serde_json::from_str(request)?;
        let reply = match request.turn {
            Some(turn) => self.play(&turn.try_into()?),
            None => WorkerReply::Compiled(self.0.as_ref().err().cloned()),
        };
        Ok(serde_json::to_string(&reply)?)
    }

    fn play(&self, request: &TurnRequest) -> WorkerReply {
        let started = now();
        let report = match &self.0 {
            Ok(bot) => bot.play(request),
            Err(failure) => TurnReport::failed(failure.clone()),
        };
        WorkerReply::Played { report, ms: now() - started, is_leaking: false }
    }
}
