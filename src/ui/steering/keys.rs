use kob_rules::Direction;
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use super::Steering;
use crate::ui::browser::{on_key_down, on_window};

/// By position on the keyboard, so they work in any layout and with a Chinese input method on.
const LETTERS: [&str; 4] = ["KeyW", "KeyD", "KeyS", "KeyA"];
const ARROWS: [&str; 4] = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];

#[derive(Clone, Copy, PartialEq)]
pub enum Keys {
    Letters,
    Arrows,
    Either,
}

impl Keys {
    pub(super) fn listen(self, steering: Steering) {
        on_key_down(move |key| {
            let Some(direction) = self.direction(key).filter(|_| steering.is_on()) else { return };
            key.prevent_default();
            if !key.repeat() {
                steering.press(direction);
            }
        });
        on_window("keyup", move |event| {
            if let Some(key) = event.dyn_ref()
                && let Some(direction) = self.direction(key)
            {
                steering.release(direction);
            }
        });
    }

    fn direction(self, key: &KeyboardEvent) -> Option<Direction> {
        let code = key.code();
        let among = |keys: [&str; 4]| keys.iter().position(|&known| known == code);
        let index = match self {
            Self::Letters => among(LETTERS),
            Self::Arrows => among(ARROWS),
            Self::Either => among(LETTERS).or(among(ARROWS)),
        };
        index.map(|index| Direction::ALL[index])
    }
}
