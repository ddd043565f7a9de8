//! One attempt at the socket, which reports when it is dead even if the browser has not noticed.

use std::{cell::Cell, rc::Rc};

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use kob_protocol::{FromClient, FromServer};
use leptos::prelude::window;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, WebSocket};

const TICK_MS: u32 = 1000;
/// Ticks of silence before a ping: few during a game, and more otherwise.
const QUIET_IN_A_GAME: u32 = 1;
const QUIET_AT_REST: u32 = 15;
/// Ticks that a ping, or the opening handshake, may go unanswered.
const PATIENCE: u32 = 3;

pub enum Happening {
    Opened,
    Heard(FromServer),
    Died,
}

/// Dropping it closes the socket, with no further reports.
pub struct Socket {
    socket: WebSocket,
    _listeners: [EventListener; 3],
    _watchdog: Interval,
}

impl Socket {
    pub fn open(
        report: impl Fn(Happening) + Copy + 'static,
        in_a_game: impl Fn() -> bool + 'static,
    ) -> Option<Self> {
        let origin = window().location().origin().ok()?;
        let socket = WebSocket::new(&format!("{}/ws", origin.replacen("http", "ws", 1))).ok()?;
        let (silent, unanswered) = (Rc::new(Cell::new(0)), Rc::new(Cell::new(0)));

        let counters = [silent.clone(), unanswered.clone()];
        let on_message = move |event: &web_sys::Event| {
            counters.iter().for_each(|ticks| ticks.set(0));
            let text = event.unchecked_ref::<MessageEvent>().data().as_string();
            if let Ok(message) = serde_json::from_str(&text.unwrap_or_default()) {
                report(Happening::Heard(message));
            }
        };
        let listeners = [
            EventListener::new(&socket, "open", move |_| report(Happening::Opened)),
            EventListener::new(&socket, "close", move |_| report(Happening::Died)),
            EventListener::new(&socket, "message", on_message),
        ];

        let line = socket.clone();
        let watchdog = Interval::new(TICK_MS, move || {
            silent.update(|ticks| ticks + 1);
            if silent.get() > if in_a_game() { QUIET_IN_A_GAME } else { QUIET_AT_REST } {
                send(&line, &FromClient::Ping);
                if unanswered.replace(unanswered.get() + 1) >= PATIENCE {
                    report(Happening::Died);
                }
            }
        });
        Some(Self { socket, _listeners: listeners, _watchdog: watchdog })
    }

    pub fn send(&self, message: &FromClient) {
        send(&self.socket, message);
    }
}

fn send(socket: &WebSocket, message: &FromClient) {
    if socket.ready_state() == WebSocket::OPEN {
        _ = socket.send_with_str(&serde_json::to_string(message).unwrap_or_default());
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        _ = self.socket.close();
    }
}
