//! Moving through a recorded game.

use crate::ui::{
    browser::{on_key_down, release_focus_after_clicks_on, target_matches},
    canvas::Playhead,
    prelude::*,
};

pub(super) const SPEEDS: [f64; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];

/// Play, pause, step and seek, over a game of `last` turns.
#[derive(Clone, Copy)]
pub struct Playback {
    pub playhead: Playhead,
    pub last: Signal<usize>,
    /// Whether the playhead is running on, rather than gliding one step.
    running: RwSignal<bool>,
}

impl Playback {
    pub fn new(last: impl Into<Signal<usize>>, start: usize) -> Self {
        let last = last.into();
        Self {
            playhead: Playhead::new(start.min(last.get_untracked())),
            last,
            running: RwSignal::new(false),
        }
    }

    pub fn play(self) {
        if self.playhead.at.get_untracked() == self.last.get_untracked() as f64 {
            self.playhead.jump(0);
        }
        self.running.set(true);
        self.playhead.target.set(self.last.get_untracked());
    }

    pub fn seek(self, turn: usize) {
        self.running.set(false);
        self.playhead.jump(turn.min(self.last.get_untracked()));
    }

    pub(super) fn is_playing(self) -> bool {
        self.running.get() && self.playhead.is_moving()
    }

    /// Finishes the glide in progress.
    fn pause(self) {
        if self.running.get_untracked() {
            self.running.set(false);
            self.playhead.target.set(self.playhead.at.get_untracked().ceil() as usize);
        }
    }

    pub(super) fn toggle(self) {
        if untrack(|| self.is_playing()) { self.pause() } else { self.play() }
    }

    pub(super) fn step(self, by: isize) {
        self.pause();
        let from = self.playhead.target.get_untracked();
        self.playhead.jump(from);
        self.playhead.target.set(from.saturating_add_signed(by).min(self.last.get_untracked()));
    }

    fn change_speed(self, by: isize) {
        let current = self.playhead.speed.get_untracked();
        let Some(index) = SPEEDS.iter().position(|&speed| speed == current) else { return };
        if let Some(next) = index.checked_add_signed(by)
            && let Some(&speed) = SPEEDS.get(next)
        {
            self.playhead.speed.set(speed);
        }
    }

    /// Obeys a media player's usual keys, whenever `wanted` holds.
    pub fn listen_to_keys(self, wanted: impl Fn() -> bool + 'static) {
        release_focus_after_clicks_on(":is(.controls, .transport, .graph) button");
        on_key_down(move |key| {
            match key.key().as_str() {
                _ if !wanted() => return,
                " " if !target_matches(key, "button, summary, [type=checkbox]") => self.toggle(),
                "ArrowLeft" => self.step(-1),
                "ArrowRight" => self.step(1),
                "Home" => self.seek(0),
                "End" => self.seek(usize::MAX),
                "-" => self.change_speed(-1),
                "+" | "=" => self.change_speed(1),
                _ => return,
            }
            key.prevent_default();
        });
    }
}
