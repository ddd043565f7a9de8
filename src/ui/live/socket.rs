//! One WebSocket connection. A browser can take minutes to notice that one is dead, so this pings
//! the server, and reports the socket as closed when no reply comes.

use std::{cell::Cell, rc::Rc};

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use kob_protocol::{FromClient, FromServer};
use leptos::prelude::window;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, WebSocket};

const TICK_MS: u32 = 1000;
/// Ticks of silence before a ping: few during a game, and more otherwise.
const PING_AFTER_IN_A_GAME: u32 = 1;
const PING_AFTER_WHEN_IDLE: u32 = 15;
/// Ticks that a ping, or the opening handshake, may go unanswered.
const MAX_UNANSWERED_TICKS: u32 = 3;

pub enum SocketEvent {
    Message(FromServer<serde_json::Value>),
    Closed,
}

/// Dropping it closes the socket, with no further reports.
pub struct Socket {
    socket: WebSocket,
    _listeners: [EventListener; 2],
    _watchdog: Interval,
}

impl Socket {
    pub fn open(
        is_looking: bool,
        report: impl Fn(SocketEvent) + Copy + 'static,
        in_a_game: impl Fn() -> bool + 'static,
    ) -> Option<Self> {
        let origin = window().location().origin().ok()?;
        let url = format!("{}/ws?visible={is_looking}", origin.replacen("http", "ws", 1));
        let socket = WebSocket::new(&url).ok()?;
        let silent = Rc::new(Cell::new(0));
        let unanswered = Rc::new(Cell::new(0));

        let counters = [silent.clone(), unanswered.clone()];
        let on_message = move |event: &web_sys::Event| {
            for ticks in &counters {
                ticks.set(0);
            }
            let text = event.unchecked_ref::<MessageEvent>().data().as_string();
            if let Ok(message) = serde_json::from_str(&text.unwrap_or_default()) {
                report(SocketEvent::Message(message));
            }
        };
        let listeners = [
            EventListener::new(&socket, "close", move |_| report(SocketEvent::Closed)),
            EventListener::new(&socket, "message", on_message),
        ];

        let pinged = socket.clone();
        let watchdog = Interval::new(TICK_MS, move || {
            silent.update(|ticks| ticks + 1);
            let ping_after = if in_a_game() { PING_AFTER_IN_A_GAME } else { PING_AFTER_WHEN_IDLE };
            if silent.get() <= ping_after {
                return;
            }
            send(&pinged, &FromClient::Ping);
            unanswered.update(|ticks| ticks + 1);
            if unanswered.get() > MAX_UNANSWERED_TICKS {
                report(SocketEvent::Closed);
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
