//! The pairing rule: a pure function of who is waiting and for how long.

use std::time::Duration;

const POINTS_PER_STEP: u32 = 10;

#[derive(Clone, Copy)]
pub struct Waiter {
    pub rating: i32,
    pub waited: Duration,
}

/// Two ratings must differ by less than this. It widens with each whole `step` of the wait.
pub fn rating_range(waited: Duration, step: Duration) -> u32 {
    let steps = u32::try_from(waited.as_micros() / step.as_micros()).unwrap_or(u32::MAX);
    steps.saturating_add(1).saturating_mul(POINTS_PER_STEP)
}

/// The pairs to start now, as indices. The longest waiter is served first, with the closest rating.
pub fn pair(waiters: &[Waiter], range_step: Duration) -> Vec<(usize, usize)> {
    let mut unserved: Vec<_> = (0..waiters.len()).collect();
    unserved.sort_by_key(|&index| std::cmp::Reverse(waiters[index].waited));
    let mut pairs = Vec::new();
    while !unserved.is_empty() {
        let first = unserved.remove(0);
        let gap = |other: usize| waiters[first].rating.abs_diff(waiters[other].rating);
        // All the others have waited less, so theirs is the range that counts.
        let range = |other: usize| rating_range(waiters[other].waited, range_step);
        let in_range = unserved.iter().filter(|&&other| gap(other) < range(other));
        if let Some(&second) = in_range.min_by_key(|&&other| gap(other)) {
            unserved.retain(|&other| other != second);
            pairs.push((first, second));
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::Timings;

    /// Each waiter is a rating and the time of joining, in milliseconds on a fake clock.
    fn pairs_at(now: u64, joined: &[(i32, u64)]) -> Vec<(usize, usize)> {
        let waiter =
            |&(rating, since)| Waiter { rating, waited: Duration::from_millis(now - since) };
        pair(&joined.iter().map(waiter).collect::<Vec<_>>(), Timings::default().range_step)
    }

    #[test]
    fn ratings_must_differ_by_less_than_the_range() {
        assert_eq!(pairs_at(0, &[(1500, 0), (1509, 0)]), [(0, 1)]);
        assert_eq!(pairs_at(0, &[(1500, 0), (1510, 0)]), []);
    }

    #[test]
    fn the_range_widens_with_whole_seconds() {
        let waiters = [(1500, 0), (1545, 0)];
        assert_eq!(pairs_at(3999, &waiters), []);
        assert_eq!(pairs_at(4000, &waiters), [(0, 1)]);
    }

    #[test]
    fn the_shorter_wait_counts() {
        let waiters = [(1500, 0), (1545, 60_000)];
        assert_eq!(pairs_at(63_999, &waiters), []);
        assert_eq!(pairs_at(64_000, &waiters), [(0, 1)]);
    }

    #[test]
    fn the_longest_waiter_gets_the_closest_rating() {
        let waiters = [(1531, 2000), (1530, 3000), (1500, 0), (1560, 1000)];
        assert_eq!(pairs_at(20_000, &waiters), [(2, 1), (3, 0)]);
    }

    #[test]
    fn a_waiter_out_of_range_holds_nobody_up() {
        assert_eq!(pairs_at(5000, &[(2400, 0), (1500, 4000), (1505, 5000)]), [(1, 2)]);
    }

    #[test]
    fn nobody_is_paired_alone() {
        assert_eq!(pairs_at(600_000, &[(1500, 0)]), []);
    }
}
