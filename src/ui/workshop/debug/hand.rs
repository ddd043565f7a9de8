//! The author, as their bot's opponent.

use futures::channel::oneshot;
use kob_rules::{Direction, Reason, Record, Seat};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::ui::steering::{Cue, Keys, Steering, steer};

#[derive(Clone, Copy)]
pub struct Hand {
    pub steering: Steering,
    cue: RwSignal<Cue>,
    asker: StoredValue<Option<oneshot::Sender<Direction>>>,
}

impl Hand {
    pub fn new() -> Self {
        let (cue, asker) = (RwSignal::new(Cue::Off), StoredValue::new(None::<oneshot::Sender<_>>));
        let steering = steer(Keys::Either, Memo::new(move |_| cue.get()), move |way| {
            cue.set(Cue::Wait);
            asker.write_value().take().map(|asker| asker.send(way));
        });
        Self { steering, cue, asker }
    }

    /// Takes the keys from the editor, or from whichever field has them.
    pub fn begin(self) {
        let focused = document().active_element();
        focused.map(|element| element.unchecked_into::<web_sys::HtmlElement>().blur());
        self.cue.set(Cue::Wait);
    }

    pub async fn ask(self, record: &Record, seat: Seat) -> Result<Direction, Reason> {
        let (asker, way) = oneshot::channel();
        self.asker.set_value(Some(asker));
        self.cue.set(Cue::to_move(record, seat));
        way.await.map_err(|_| Reason::Resign)
    }

    pub fn end(self) {
        self.cue.set(Cue::Off);
    }

    pub fn is_playing(self) -> bool {
        self.cue.get() != Cue::Off
    }
}
