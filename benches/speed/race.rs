//! Times two jobs in alternation, so that a machine that speeds up or slows down affects both.

use std::time::{Duration, Instant};

const ROUNDS: usize = 15;
const ROUND: Duration = Duration::from_millis(100);

/// A named job. Each call does some units of work and says how many.
pub struct Side<'a>(pub &'a str, pub &'a mut dyn FnMut() -> usize);

/// Prints the median time of a unit for each, and how many times longer `slow` takes.
pub fn race(mut fast: Side, mut slow: Side) {
    let rounds: Vec<_> = (0..ROUNDS).map(|_| (fast.unit_time(), slow.unit_time())).collect();
    let sorted = |figure: fn(&(f64, f64)) -> f64| {
        let mut figures: Vec<_> = rounds.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures
    };
    for (name, times) in [(fast.0, sorted(|round| round.0)), (slow.0, sorted(|round| round.1))] {
        println!("  {name:<36}{:>14.1} ns", times[ROUNDS / 2] * 1e9);
    }
    let ratios = sorted(|(fast, slow)| slow / fast);
    let [low, median, high] = [1, 2, 3].map(|quarter| ratios[ROUNDS * quarter / 4]);
    println!("  {:<36}{median:>14.2} (quartiles {low:.2} and {high:.2})", "ratio");
}

impl Side<'_> {
    fn unit_time(&mut self) -> f64 {
        let (start, mut units) = (Instant::now(), 0);
        while start.elapsed() < ROUND {
            units += self.1();
        }
        start.elapsed().as_secs_f64() / units as f64
    }
}
