use gloo_timers::callback::Interval;
use leptos::prelude::*;

use super::{Held, Task};

/// Milliseconds on a clock that never jumps.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now())
}

/// Runs `refresh` at intervals while `wanted` holds and the tab is on show, but never twice at
/// once. What it returns runs it now.
pub fn poll<F: Future<Output = ()> + 'static>(
    every_ms: u32,
    wanted: impl Fn() -> bool + 'static,
    refresh: impl Fn() -> F + Copy + Send + Sync + 'static,
) -> Callback<()> {
    let (task, timer, is_out) = (Task::new(), Held::new(), StoredValue::new(false));
    let at_once = move || {
        is_out.set_value(true);
        task.start(async move {
            refresh().await;
            is_out.set_value(false);
        });
    };
    let when_due = move || {
        if !is_out.get_value() && !document().hidden() {
            at_once();
        }
    };
    Effect::new(move || match wanted() {
        true => timer.set(Interval::new(every_ms, when_due)),
        false => timer.release(),
    });
    Callback::new(move |()| at_once())
}

/// [`now`] as a signal that ticks while `running` holds.
pub fn ticking_clock(running: impl Fn() -> bool + Send + Sync + 'static) -> ReadSignal<f64> {
    let (time, set_time) = signal(0.0);
    let (running, timer) = (Memo::new(move |_| running()), Held::new());
    Effect::new(move || {
        set_time.set(now());
        if running.get() {
            timer.set(Interval::new(100, move || set_time.set(now())));
        } else {
            timer.release();
        }
    });
    time
}
