//! The time, and things that repeat on a timer.

use gloo_timers::callback::Interval;
use leptos::prelude::*;

use super::{Scoped, Task};

/// Milliseconds on a clock that never jumps.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now())
}

/// Runs `refresh` at intervals while `wanted` holds and the tab is visible, but never twice at
/// once. The callback that it returns runs `refresh` now.
pub fn poll<F: Future<Output = ()> + 'static>(
    every_ms: u32,
    wanted: impl Fn() -> bool + 'static,
    refresh: impl Fn() -> F + Copy + Send + Sync + 'static,
) -> Callback<()> {
    let task = Task::new();
    let timer = Scoped::new();
    let is_pending = StoredValue::new(false);
    let refresh_now = move || {
        is_pending.set_value(true);
        task.start(async move {
            refresh().await;
            is_pending.set_value(false);
        });
    };
    let on_tick = move || {
        if !is_pending.get_value() && !document().hidden() {
            refresh_now();
        }
    };
    Effect::new(move || {
        if wanted() {
            timer.set(Interval::new(every_ms, on_tick));
        } else {
            timer.release();
        }
    });
    Callback::new(move |()| refresh_now())
}

/// [`now`] as a signal that ticks while `running` holds.
pub fn ticking_clock(running: impl Fn() -> bool + Send + Sync + 'static) -> ReadSignal<f64> {
    let (time, set_time) = signal(0.0);
    let running = Memo::new(move |_| running());
    let timer = Scoped::new();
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
