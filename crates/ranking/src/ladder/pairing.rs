//! Whom a ladder bot plays next.

/// How many bots above it, and how many below, are considered.
pub const NEIGHBOURS: u64 = 16;
/// At this gap in rating, an opponent is a quarter as likely as an equal one.
const CLOSE_GAP: f64 = 120.0;
/// More than an honest search takes over a game. Both sides' CPU time is charged to the user whose
/// bot needed the game, so an opponent that is slower than this is chosen less.
const USUAL_CPU_SECONDS: f64 = 15.0;

pub struct Candidate {
    pub rating: f64,
    /// What its side of its last game took.
    pub cpu_seconds: f64,
    /// Whether it needs games too, so that one with it serves both.
    pub wants_games: bool,
}

/// The index of an opponent, picked at random with closer ones more likely. Always taking the
/// closest would measure a bot against one opponent's style. `random` is from 0 to 1.
pub fn pick_opponent(rating: f64, candidates: &[Candidate], random: f64) -> Option<usize> {
    let total_weight: f64 = candidates.iter().map(|candidate| weight(rating, candidate)).sum();
    let mut remaining = random * total_weight;
    for (index, candidate) in candidates.iter().enumerate() {
        remaining -= weight(rating, candidate);
        if remaining < 0.0 {
            return Some(index);
        }
    }
    // `random` is 1, or so near that rounding has left something over.
    candidates.len().checked_sub(1)
}

fn weight(rating: f64, candidate: &Candidate) -> f64 {
    let distance = 1.0 + ((candidate.rating - rating) / CLOSE_GAP).powi(2);
    let slowness = (candidate.cpu_seconds / USUAL_CPU_SECONDS).max(1.0);
    let bots_served = if candidate.wants_games { 2.0 } else { 1.0 };
    bots_served * (distance * slowness).powi(-2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_distant_or_slow_opponent_is_a_quarter_as_likely_as_an_equal_one() {
        let equal = || Candidate { rating: 1500.0, cpu_seconds: 1.0, wants_games: false };
        let distant = Candidate { rating: 1500.0 + CLOSE_GAP, ..equal() };
        let slow = Candidate { cpu_seconds: 2.0 * USUAL_CPU_SECONDS, ..equal() };
        for other in [distant, slow] {
            let candidates = [equal(), other];
            let picked = [0.79, 0.81, 1.0].map(|random| pick_opponent(1500.0, &candidates, random));
            assert_eq!(picked, [Some(0), Some(1), Some(1)]);
        }
    }
}
