//! Steering a snake by hand. Keys, swipes and the pad all come down to presses.

mod keys;
mod presses;
mod touch;

use kob_rules::{Direction, Record, Seat};
use leptos::prelude::*;

use self::presses::Presses;
pub use self::{
    keys::Keys,
    touch::{DirectionPad, SteeringHint},
};
use super::browser::{Scoped, now, on_window};

/// A held key makes its move this long into a turn: in time to keep the snake gliding, and late
/// enough that a tap is over and does not count twice.
const HOLD_DELAY_MS: f64 = 185.0;

/// What a press does at this point of the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SteeringMode {
    /// Nothing: the keys keep their usual meaning in the browser.
    Off,
    /// Only the last press before the start counts.
    Countdown,
    /// Presses are kept for the turns to come.
    Wait,
    /// A move is wanted now. `heading` is the last one.
    Move { turn: usize, heading: Option<Direction> },
}

impl SteeringMode {
    pub fn to_move(record: &Record, seat: Seat) -> Self {
        Self::Move {
            turn: record.steps.len() + 1,
            heading: record.steps.last().map(|moves| moves[seat]),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Steering {
    steering_mode: Memo<SteeringMode>,
    presses: StoredValue<Presses>,
    choose: Callback<Direction>,
}

/// Calls `choose` with each move. `choose` must change the mode, so that a turn gets only one.
pub fn steer(
    keys: Keys,
    steering_mode: Memo<SteeringMode>,
    choose: impl Fn(Direction) + Send + Sync + 'static,
) -> Steering {
    let presses = StoredValue::new(Presses::default());
    let steering = Steering { steering_mode, presses, choose: Callback::new(choose) };
    keys.listen(steering);
    // On a board that two people share, a swipe could be either's.
    if keys == Keys::Either {
        touch::follow_swipes(steering);
    }
    // A key that is released in another window sends no event here.
    on_window("blur", move |_| presses.set_value(Presses::default()));

    let hold_timer = Scoped::new();
    Effect::new(move || match steering_mode.get() {
        SteeringMode::Off => presses.set_value(Presses::default()),
        SteeringMode::Countdown | SteeringMode::Wait => hold_timer.release(),
        SteeringMode::Move { .. } => {
            hold_timer.after(HOLD_DELAY_MS, move || steering.play_held());
            steering.play_press();
        }
    });
    steering
}

impl Steering {
    fn is_on(self) -> bool {
        self.steering_mode.get_untracked() != SteeringMode::Off
    }

    fn press(self, direction: Direction) {
        if self.steering_mode.get_untracked() == SteeringMode::Countdown {
            self.presses.write_value().forget_waiting();
        }
        self.presses.write_value().press(direction, now());
        self.play_press();
    }

    fn release(self, direction: Direction) {
        self.presses.write_value().release(direction);
    }

    fn tap(self, direction: Direction) {
        self.press(direction);
        self.release(direction);
    }

    /// Keeps going in that direction, as if a key that has made its move were still down.
    fn hold(self, direction: Direction) {
        self.presses.write_value().hold(direction);
        self.play_held();
    }

    fn play_press(self) {
        let SteeringMode::Move { heading, .. } = self.steering_mode.get_untracked() else { return };
        let direction = self.presses.write_value().next_press(heading, now());
        if let Some(direction) = direction {
            self.choose.run(direction);
        }
    }

    fn play_held(self) {
        let SteeringMode::Move { heading, .. } = self.steering_mode.get_untracked() else { return };
        let direction = self.presses.read_value().held_key(heading);
        if let Some(direction) = direction {
            self.choose.run(direction);
        }
    }
}
