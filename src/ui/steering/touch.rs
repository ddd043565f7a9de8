//! Steering with a finger: swipes on the board, and a pad.

use kob_rules::{Direction, Seat};
use wasm_bindgen::JsCast;
use web_sys::{Event, MouseEvent, PointerEvent};

use super::{Steering, SteeringMode};
use crate::ui::{
    browser::{Scoped, on_window, target_matches},
    components::colour_name,
    prelude::*,
};

const SWIPE_PIXELS: i32 = 24;
/// A swipe takes longer than a tap, so the finger must stay longer before it repeats.
const HELD_AFTER_MS: f64 = 350.0;

#[derive(Clone, Copy)]
struct Swipe {
    finger: i32,
    from: (i32, i32),
    direction: Option<Direction>,
}

impl Swipe {
    /// The new direction, if the finger has turned. One stroke can so make several moves.
    fn move_to(&mut self, to: (i32, i32)) -> Option<Direction> {
        let (right, down) = (to.0 - self.from.0, to.1 - self.from.1);
        if right.abs().max(down.abs()) < SWIPE_PIXELS {
            return None;
        }
        let direction = if right.abs() > down.abs() {
            if right > 0 { Direction::Right } else { Direction::Left }
        } else if down > 0 {
            Direction::Down
        } else {
            Direction::Up
        };
        self.from = to;
        let previous = self.direction.replace(direction);
        (previous != Some(direction)).then_some(direction)
    }
}

pub(super) fn follow_swipes(steering: Steering) {
    let swipe = StoredValue::new(None::<Swipe>);
    let hold_timer = Scoped::new();
    let finger = |event: &Event| {
        let touch =
            event.dyn_ref::<PointerEvent>().filter(|touch| touch.pointer_type() != "mouse")?;
        Some((touch.pointer_id(), (touch.client_x(), touch.client_y())))
    };
    let let_go = move |ended: Swipe| {
        hold_timer.release();
        if let Some(direction) = ended.direction {
            steering.release(direction);
        }
    };
    // The swipe and where it has got to, if the event is of its finger.
    let swipe_of = move |event: &Event| {
        let (finger, at) = finger(event)?;
        let current = swipe.get_value().filter(|swipe| swipe.finger == finger)?;
        Some((current, at))
    };

    on_window("pointerdown", move |event| {
        let on_the_board = steering.is_on() && target_matches(event, ".board, .board *");
        if let Some((finger, from)) = finger(event).filter(|_| on_the_board) {
            let previous = swipe.write_value().replace(Swipe { finger, from, direction: None });
            if let Some(previous) = previous {
                let_go(previous);
            }
        }
    });
    on_window("pointermove", move |event| {
        let Some((before, at)) = swipe_of(event) else { return };
        let turned = swipe.write_value().as_mut().and_then(|swipe| swipe.move_to(at));
        if let Some(direction) = turned {
            let_go(before);
            steering.tap(direction);
            hold_timer.after(HELD_AFTER_MS, move || steering.hold(direction));
        }
    });
    for end in ["pointerup", "pointercancel"] {
        on_window(end, move |event| {
            if let Some((ended, _)) = swipe_of(event) {
                let_go(ended);
                swipe.set_value(None);
            }
        });
    }
}

/// The styles show it only where there is a touch screen.
#[component]
pub fn DirectionPad(steering: Steering, #[prop(into)] seat: Signal<Seat>) -> impl IntoView {
    let i18n = use_i18n();
    let buttons = Direction::ALL.map(|direction| {
        let name = move || match direction {
            Direction::Up => t_string!(i18n, play.up),
            Direction::Right => t_string!(i18n, play.right),
            Direction::Down => t_string!(i18n, play.down),
            Direction::Left => t_string!(i18n, play.left),
        };
        // A screen reader or a keyboard clicks with no pointer.
        let click = move |click: MouseEvent| {
            if click.detail() == 0 {
                steering.tap(direction);
            }
        };
        view! {
            <button
                type="button"
                aria-label=name
                on:pointerdown=move |_| steering.press(direction)
                on:pointerup=move |_| steering.release(direction)
                on:pointerleave=move |_| steering.release(direction)
                on:contextmenu=|event| event.prevent_default()
                on:click=click
            ></button>
        }
    });
    view! {
        <div class="pad" role="group" data-seat=move || format!("{:?}", seat.get()) aria-label=move || colour_name(i18n, seat.get()) hidden=move || steering.steering_mode.get() == SteeringMode::Off>
            {buttons}
        </div>
    }
}

/// How to steer, in the words that suit the device.
#[component]
pub fn SteeringHint(#[prop(optional)] for_two: bool) -> impl IntoView {
    let i18n = use_i18n();
    let (keys, touch) = if for_two {
        (t!(i18n, play.keys_both), t!(i18n, play.touch_both))
    } else {
        (t!(i18n, play.keys_either), t!(i18n, play.touch_either))
    };
    view! { <span class="with-keys">{keys}</span><span class="with-touch">{touch}</span> }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stroke_moves_once_for_each_turn_that_it_takes() {
        let mut swipe = Swipe { finger: 1, from: (100, 100), direction: None };
        let directions = [(105, 90), (108, 70), (110, 30), (140, 25)].map(|to| swipe.move_to(to));
        assert_eq!(directions, [None, Some(Direction::Up), None, Some(Direction::Right)]);
    }
}
