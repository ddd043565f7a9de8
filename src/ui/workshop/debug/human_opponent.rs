//! The author, as their bot's opponent.

use futures::channel::oneshot;
use kob_rules::{Choice, Direction, Reason, Record, Seat};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::ui::steering::{Keys, Steering, SteeringMode, steer};

#[derive(Clone, Copy)]
pub struct HumanOpponent {
    pub steering: Steering,
    steering_mode: RwSignal<SteeringMode>,
    /// Set while [`Self::ask`] waits for a move.
    move_sender: StoredValue<Option<oneshot::Sender<Direction>>>,
}

impl HumanOpponent {
    pub fn new() -> Self {
        let steering_mode = RwSignal::new(SteeringMode::Off);
        let move_sender = StoredValue::new(None::<oneshot::Sender<_>>);
        let steering =
            steer(Keys::Either, Memo::new(move |_| steering_mode.get()), move |direction| {
                steering_mode.set(SteeringMode::Wait);
                let waiting = move_sender.write_value().take();
                if let Some(sender) = waiting {
                    _ = sender.send(direction);
                }
            });
        Self { steering, steering_mode, move_sender }
    }

    /// Takes the focus out of the editor, or any other field, so that keys steer and do not type.
    pub fn begin(self) {
        if let Some(focused) = document().active_element() {
            _ = focused.unchecked_into::<web_sys::HtmlElement>().blur();
        }
        self.steering_mode.set(SteeringMode::Wait);
    }

    pub async fn ask(self, record: &Record, seat: Seat) -> Choice {
        let (sender, receiver) = oneshot::channel();
        self.move_sender.set_value(Some(sender));
        self.steering_mode.set(SteeringMode::to_move(record, seat));
        receiver.await.map_err(|_| Reason::Resign)
    }

    pub fn end(self) {
        self.steering_mode.set(SteeringMode::Off);
    }

    pub fn is_playing(self) -> bool {
        self.steering_mode.get() != SteeringMode::Off
    }
}
