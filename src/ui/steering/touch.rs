//! Steering with a finger: swipes on the board, and a pad.

use kob_rules::{Direction, Seat};
use wasm_bindgen::JsCast;
use web_sys::{Event, MouseEvent, PointerEvent};

use super::{Cue, Steering};
use crate::ui::{
    browser::{Held, on_window, target_matches},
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
    way: Option<Direction>,
}

impl Swipe {
    /// The new direction, if the finger has turned. One stroke can so make several moves.
    fn reach(&mut self, to: (i32, i32)) -> Option<Direction> {
        let (right, down) = (to.0 - self.from.0, to.1 - self.from.1);
        let way = match right.abs() > down.abs() {
            _ if right.abs().max(down.abs()) < SWIPE_PIXELS => return None,
            true if right > 0 => Direction::Right,
            true => Direction::Left,
            false if down > 0 => Direction::Down,
            false => Direction::Up,
        };
        self.from = to;
        (self.way.replace(way) != Some(way)).then_some(way)
    }
}

pub(super) fn follow_swipes(steering: Steering) {
    let (swipe, hold) = (StoredValue::new(None::<Swipe>), Held::new());
    let finger = |event: &Event| {
        let touch =
            event.dyn_ref::<PointerEvent>().filter(|touch| touch.pointer_type() != "mouse")?;
        Some((touch.pointer_id(), (touch.client_x(), touch.client_y())))
    };
    let let_go = move |of: Swipe| {
        hold.release();
        of.way.inspect(|&way| steering.release(way));
    };
    let ours = move |event: &Event| {
        let (finger, at) = finger(event)?;
        Some((swipe.get_value().filter(|swipe| swipe.finger == finger)?, at))
    };

    on_window("pointerdown", move |event| {
        let on_the_board = steering.is_on() && target_matches(event, ".board, .board *");
        if let Some((finger, from)) = finger(event).filter(|_| on_the_board) {
            swipe.write_value().replace(Swipe { finger, from, way: None }).map(let_go);
        }
    });
    on_window("pointermove", move |event| {
        let Some((before, at)) = ours(event) else { return };
        let turned = swipe.write_value().as_mut().and_then(|swipe| swipe.reach(at));
        if let Some(way) = turned {
            let_go(before);
            steering.tap(way);
            hold.after(HELD_AFTER_MS, move || steering.hold(way));
        }
    });
    for end in ["pointerup", "pointercancel"] {
        on_window(end, move |event| {
            if let Some((ended, _)) = ours(event) {
                let_go(ended);
                swipe.set_value(None);
            }
        });
    }
}

/// The styles show it only where there is a touch screen.
#[component]
pub fn Pad(steering: Steering, #[prop(into)] seat: Signal<Seat>) -> impl IntoView {
    let i18n = use_i18n();
    let buttons = Direction::ALL.map(|way| {
        let name = move || match way {
            Direction::Up => t_string!(i18n, play.up),
            Direction::Right => t_string!(i18n, play.right),
            Direction::Down => t_string!(i18n, play.down),
            Direction::Left => t_string!(i18n, play.left),
        };
        // A screen reader or a keyboard clicks with no pointer.
        let click = move |click: MouseEvent| {
            if click.detail() == 0 {
                steering.tap(way);
            }
        };
        view! {
            <button
                type="button"
                aria-label=name
                on:pointerdown=move |_| steering.press(way)
                on:pointerup=move |_| steering.release(way)
                on:pointerleave=move |_| steering.release(way)
                on:contextmenu=|event| event.prevent_default()
                on:click=click
            ></button>
        }
    });
    view! {
        <div class="pad" role="group" data-seat=move || format!("{:?}", seat.get()) aria-label=move || colour_name(i18n, seat.get()) hidden=move || steering.cue.get() == Cue::Off>
            {buttons}
        </div>
    }
}

/// How to steer, in the words that suit the device.
#[component]
pub fn SteeringHint(#[prop(optional)] for_two: bool) -> impl IntoView {
    let i18n = use_i18n();
    let (keys, touch) = match for_two {
        true => (t!(i18n, play.keys_both), t!(i18n, play.touch_both)),
        false => (t!(i18n, play.keys_either), t!(i18n, play.touch_either)),
    };
    view! { <span class="with-keys">{keys}</span><span class="with-touch">{touch}</span> }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stroke_moves_once_for_each_turn_that_it_takes() {
        let mut swipe = Swipe { finger: 1, from: (100, 100), way: None };
        let ways = [(105, 90), (108, 70), (110, 30), (140, 25)].map(|to| swipe.reach(to));
        assert_eq!(ways, [None, Some(Direction::Up), None, Some(Direction::Right)]);
    }
}
