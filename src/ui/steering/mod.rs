//! Steering a snake from the keyboard.

mod presses;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use self::presses::Presses;
use super::browser::{Held, now, on_key_down, on_window};
use crate::rules::{Direction, Record, Seat};

/// A held key makes its move this long into a turn: in time to keep the snake gliding, and late
/// enough that a tap is over and does not count twice.
const HOLD_DELAY_MS: f64 = 185.0;

/// By position on the keyboard, so they work in any layout and with a Chinese input method on.
const LETTERS: [&str; 4] = ["KeyW", "KeyD", "KeyS", "KeyA"];
const ARROWS: [&str; 4] = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];

#[derive(Clone, Copy)]
pub enum Keys {
    Letters,
    Arrows,
    Either,
}

impl Keys {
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

/// What the game wants from the keyboard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// Nothing: the keys are the browser's.
    Off,
    /// Only the last press before the start counts.
    Countdown,
    /// Presses are kept for the turns to come.
    Wait,
    Move {
        turn: usize,
        heading: Option<Direction>,
    },
}

impl Cue {
    pub fn to_move(record: &Record, seat: Seat) -> Self {
        Self::Move {
            turn: record.steps.len() + 1,
            heading: record.steps.last().map(|moves| moves[seat]),
        }
    }
}

/// Calls `choose` with each move. It must change the cue, so that a turn gets only one.
pub fn steer(keys: Keys, cue: Memo<Cue>, choose: impl Fn(Direction) + Copy + 'static) {
    let presses = StoredValue::new(Presses::default());
    let play_press = move || {
        let Cue::Move { heading, .. } = cue.get_untracked() else { return };
        let way = presses.write_value().next_press(heading, now());
        way.into_iter().for_each(choose);
    };
    let play_held = move || {
        let Cue::Move { heading, .. } = cue.get_untracked() else { return };
        let way = presses.read_value().held_key(heading);
        way.into_iter().for_each(choose);
    };

    on_key_down(move |key| {
        let cue = cue.get_untracked();
        let Some(way) = keys.direction(key).filter(|_| cue != Cue::Off) else { return };
        key.prevent_default();
        if !key.repeat() {
            if cue == Cue::Countdown {
                presses.write_value().forget_waiting();
            }
            presses.write_value().press(way, now());
            play_press();
        }
    });
    on_window("keyup", move |event| {
        let way = event.dyn_ref().and_then(|key| keys.direction(key));
        way.inspect(|&way| presses.write_value().release(way));
    });
    // A key that is released in another window sends no event here.
    on_window("blur", move |_| presses.set_value(Presses::default()));

    let hold_timer = Held::new();
    Effect::new(move || match cue.get() {
        Cue::Off => presses.write_value().forget_waiting(),
        Cue::Countdown | Cue::Wait => hold_timer.release(),
        Cue::Move { .. } => {
            hold_timer.after(HOLD_DELAY_MS, play_held);
            play_press();
        }
    });
}
