//! The moment of a game that is on show. It glides to its target on animation frames, and asks for
//! none once it is there.

use kob_protocol::TURN_PACE_MS;
use leptos::prelude::*;

use crate::ui::browser::{Scoped, now};

/// A live board that is further behind than this, after a hidden tab or a reconnect, jumps.
const MAX_LAG_TURNS: f64 = 2.5;

#[derive(Clone, Copy)]
pub struct Playhead {
    /// In turns played, with a fraction while the snakes glide.
    pub at: RwSignal<f64>,
    pub target: RwSignal<usize>,
    pub speed: RwSignal<f64>,
}

struct FrameRequest(AnimationFrameRequestHandle);

impl Drop for FrameRequest {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Playhead {
    pub fn new(turn: usize) -> Self {
        let playhead = Self {
            at: RwSignal::new(turn as f64),
            target: RwSignal::new(turn),
            speed: RwSignal::new(1.0),
        };
        let frame = Scoped::new();
        Effect::new(move || {
            playhead.at.track();
            if !playhead.is_moving() {
                frame.release();
                return;
            }
            let asked_at = now();
            let request =
                request_animation_frame_with_handle(move || playhead.advance(now() - asked_at));
            if let Ok(request) = request {
                frame.set(FrameRequest(request));
            }
        });
        playhead
    }

    /// Keeps up with a game as it is played.
    pub fn following(turns: Memo<usize>) -> Self {
        let playhead = Self::new(turns.get_untracked());
        Effect::new(move || {
            let lag = turns.get() as f64 - playhead.at.get_untracked();
            if (0.0..=MAX_LAG_TURNS).contains(&lag) {
                playhead.speed.set(lag.max(1.0));
                playhead.target.set(turns.get());
            } else {
                playhead.jump(turns.get());
            }
        });
        playhead
    }

    pub fn jump(self, turn: usize) {
        self.target.set(turn);
        self.at.set(turn as f64);
    }

    pub fn is_moving(self) -> bool {
        self.at.get() != self.target.get() as f64
    }

    /// The turn that it is gliding to, for a board that does not glide.
    pub(super) fn whole_turn(self) -> f64 {
        let at = self.at.get();
        if at < self.target.get() as f64 { at.ceil() } else { at.floor() }
    }

    fn advance(self, elapsed_ms: f64) {
        let turns = elapsed_ms * self.speed.get_untracked() / f64::from(TURN_PACE_MS);
        let target = self.target.get_untracked() as f64;
        self.at.update(|at| *at = towards(*at, target, turns));
    }
}

/// However long a frame took, it moves one turn at most, so every turn is seen.
fn towards(at: f64, target: f64, turns: f64) -> f64 {
    let step = turns.min(1.0);
    target.clamp(at - step, at + step)
}

#[cfg(test)]
mod tests {
    use super::towards;

    #[test]
    fn it_stops_at_its_target_from_either_side() {
        assert_eq!([towards(2.75, 3.0, 0.5), towards(3.25, 3.0, 0.5)], [3.0, 3.0]);
    }

    #[test]
    fn a_slow_frame_skips_no_turn() {
        assert_eq!(towards(2.5, 40.0, 25.0), 3.5);
    }
}
