//! Turns presses into moves. It needs no DOM.

use std::collections::VecDeque;

use kob_rules::Direction;

const MOST_WAITING: usize = 8;
/// A press this old was impatience with a slow opponent, not a plan.
const STALE_MS: f64 = 2000.0;

#[derive(Default)]
pub struct Presses {
    waiting: VecDeque<(Direction, f64)>,
    /// The latest last.
    held: Vec<Direction>,
}

impl Presses {
    pub fn press(&mut self, way: Direction, now: f64) {
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back((way, now));
        }
        self.hold(way);
    }

    pub fn hold(&mut self, way: Direction) {
        self.release(way);
        self.held.push(way);
    }

    pub fn release(&mut self, way: Direction) {
        self.held.retain(|&held| held != way);
    }

    pub fn forget_waiting(&mut self) {
        self.waiting.clear();
    }

    /// The oldest press that does not lead back into the neck.
    pub fn next_press(&mut self, heading: Option<Direction>, now: f64) -> Option<Direction> {
        let mut oldest_first = std::iter::from_fn(|| self.waiting.pop_front());
        let usable =
            |&(way, at): &(Direction, f64)| heading != Some(way.opposite()) && now - at < STALE_MS;
        oldest_first.find(usable).map(|(way, _)| way)
    }

    pub fn held_key(&self, heading: Option<Direction>) -> Option<Direction> {
        self.held.iter().copied().rfind(|way| heading != Some(way.opposite()))
    }
}

#[cfg(test)]
mod tests {
    use Direction::*;

    use super::*;

    #[test]
    fn quick_presses_play_in_order_and_the_neck_is_skipped() {
        let mut presses = Presses::default();
        [Right, Left, Down].into_iter().for_each(|way| presses.press(way, 0.0));
        assert_eq!(presses.next_press(Some(Up), 10.0), Some(Right));
        assert_eq!(presses.next_press(Some(Right), 210.0), Some(Down));
        assert_eq!(presses.next_press(Some(Down), 410.0), None);
    }

    #[test]
    fn the_latest_key_that_is_still_held_steers() {
        let mut presses = Presses::default();
        [Up, Right].into_iter().for_each(|way| presses.press(way, 0.0));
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
