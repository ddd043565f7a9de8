//! Turns presses into moves. It needs no DOM.

use std::collections::VecDeque;

use kob_rules::Direction;

const MAX_WAITING: usize = 8;
/// A press this old was impatience with a slow opponent, not a plan.
const STALE_MS: f64 = 2000.0;

#[derive(Default)]
pub struct Presses {
    /// Presses that have not made a move yet, each with its time.
    waiting: VecDeque<(Direction, f64)>,
    /// The keys that are down, in the order that they were pressed.
    held: Vec<Direction>,
}

impl Presses {
    pub fn press(&mut self, direction: Direction, now: f64) {
        if self.waiting.len() < MAX_WAITING {
            self.waiting.push_back((direction, now));
        }
        self.hold(direction);
    }

    pub fn hold(&mut self, direction: Direction) {
        self.release(direction);
        self.held.push(direction);
    }

    pub fn release(&mut self, direction: Direction) {
        self.held.retain(|&held| held != direction);
    }

    pub fn forget_waiting(&mut self) {
        self.waiting.clear();
    }

    /// The oldest press that does not lead back into the neck.
    pub fn next_press(&mut self, heading: Option<Direction>, now: f64) -> Option<Direction> {
        while let Some((direction, pressed_at)) = self.waiting.pop_front() {
            if heading != Some(direction.opposite()) && now - pressed_at < STALE_MS {
                return Some(direction);
            }
        }
        None
    }

    pub fn held_key(&self, heading: Option<Direction>) -> Option<Direction> {
        self.held.iter().copied().rfind(|direction| heading != Some(direction.opposite()))
    }
}

#[cfg(test)]
mod tests {
    use Direction::*;

    use super::*;

    #[test]
    fn quick_presses_play_in_order_and_the_neck_is_skipped() {
        let mut presses = Presses::default();
        for direction in [Right, Left, Down] {
            presses.press(direction, 0.0);
        }
        assert_eq!(presses.next_press(Some(Up), 10.0), Some(Right));
        assert_eq!(presses.next_press(Some(Right), 210.0), Some(Down));
        assert_eq!(presses.next_press(Some(Down), 410.0), None);
    }

    #[test]
    fn the_latest_key_that_is_still_held_steers() {
        let mut presses = Presses::default();
        for direction in [Up, Right] {
            presses.press(direction, 0.0);
        }
        assert_eq!(presses.held_key(Some(Up)), Some(Right));
        presses.release(Right);
        assert_eq!(presses.held_key(Some(Right)), Some(Up));
        assert_eq!(presses.held_key(Some(Down)), None);
    }

    #[test]
    fn an_old_press_is_dropped() {
        let mut presses = Presses::default();
        presses.press(Up, 0.0);
        assert_eq!(presses.next_press(None, 4000.0), None);
    }
}
