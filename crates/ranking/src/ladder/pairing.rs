//! Whom a ladder bot plays next. Pure.

/// How many bots above it, and how many below, are considered.
pub const NEIGHBOURS: u64 = 16;
/// At this gap in rating, an opponent is a quarter as likely as an equal one.
const CLOSE: f64 = 120.0;
/// More than an honest search takes over a game. Whoever asks for a game pays for both sides, so a
/// bot that is slower than this is chosen less.
const USUAL_CPU_SECONDS: f64 = 15.0;

pub struct Candidate {
    pub rating: f64,
    pub cpu_seconds: f64,
}

/// The index of an opponent, drawn with `luck`: a random number from 0 to 1. Always taking the
/// closest would measure a bot against one opponent's style.
pub fn draw_opponent(rating: f64, candidates: &[Candidate], luck: f64) -> Option<usize> {
    let weight = |other: &Candidate| {
        let distance = 1.0 + ((other.rating - rating) / CLOSE).powi(2);
        (distance * (other.cpu_seconds / USUAL_CPU_SECONDS).max(1.0)).powi(-2)
    };
    let mut left = luck * candidates.iter().map(weight).sum::<f64>();
    let drawn = candidates.iter().position(|other| {
        left -= weight(other);
        left < 0.0
    });
    drawn.or(candidates.len().checked_sub(1))
}
