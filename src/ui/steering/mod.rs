//! Steering a snake by hand. Keys, swipes and the pad all come down to presses.

mod keys;
mod presses;
mod touch;

use kob_rules::{Direction, Record, Seat};
use leptos::prelude::*;

use self::presses::Presses;
pub use self::{
    keys::Keys,
    touch::{Pad, SteeringHint},
};
use super::browser::{Held, now, on_window};

/// A held key makes its move this long into a turn: in time to keep the snake gliding, and late
/// enough that a tap is over and does not count twice.
const HOLD_DELAY_MS: f64 = 185.0;

/// What the game wants from the player.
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

#[derive(Clone, Copy)]
pub struct Steering {
    cue: Memo<Cue>,
    presses: StoredValue<Presses>,
    choose: Callback<Direction>,
}

/// Calls `choose` with each move. It must change the cue, so that a turn gets only one.
pub fn steer(
    keys: Keys,
    cue: Memo<Cue>,
    choose: impl Fn(Direction) + Send + Sync + 'static,
) -> Steering {
    let presses = StoredValue::new(Presses::default());
    let steering = Steering { cue, presses, choose: Callback::new(choose) };
    keys.drive(steering);
    // On a board that two people share, a swipe could be either's.
    if keys == Keys::Either {
        touch::follow_swipes(steering);
    }
    // A key that is released in another window sends no event here.
    on_window("blur", move |_| presses.set_value(Presses::default()));

    let hold_timer = Held::new();
    Effect::new(move || match cue.get() {
        Cue::Off => presses.set_value(Presses::default()),
        Cue::Countdown | Cue::Wait => hold_timer.release(),
        Cue::Move { .. } => {
            hold_timer.after(HOLD_DELAY_MS, move || steering.play_held());
            steering.play_press();
        }
    });
    steering
}

impl Steering {
    fn is_on(self) -> bool {
        self.cue.get_untracked() != Cue::Off
    }

    fn press(self, way: Direction) {
        if self.cue.get_untracked() == Cue::Countdown {
            self.presses.write_value().forget_waiting();
        }
        self.presses.write_value().press(way, now());
        self.play_press();
    }

    fn release(self, way: Direction) {
        self.presses.write_value().release(way);
    }

    fn tap(self, way: Direction) {
        self.press(way);
        self.release(way);
    }

    /// Goes on that way, as if a key that has made its move were still down.
    fn hold(self, way: Direction) {
        self.presses.write_value().hold(way);
        self.play_held();
    }

    fn play_press(self) {
        let Cue::Move { heading, .. } = self.cue.get_untracked() else { return };
        let way = self.presses.write_value().next_press(heading, now());
        way.inspect(|&way| self.choose.run(way));
    }

    fn play_held(self) {
        let Cue::Move { heading, .. } = self.cue.get_untracked() else { return };
        let way = self.presses.read_value().held_key(heading);
        way.inspect(|&way| self.choose.run(way));
    }
}
