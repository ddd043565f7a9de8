//! Times two workloads in alternation, so that a machine that speeds up or slows down affects both.

use std::time::{Duration, Instant};

const ROUNDS: usize = 15;
const ROUND: Duration = Duration::from_millis(100);

pub struct Workload<'a> {
    name: &'a str,
    /// Does some units of work, and says how many.
    run: Box<dyn FnMut() -> usize + 'a>,
}

impl<'a> Workload<'a> {
    pub fn new(name: &'a str, run: impl FnMut() -> usize + 'a) -> Self {
        Self { name, run: Box::new(run) }
    }

    fn seconds_per_unit(&mut self) -> f64 {
        let start = Instant::now();
        let mut units = 0;
        while start.elapsed() < ROUND {
            units += (self.run)();
        }
        start.elapsed().as_secs_f64() / units as f64
    }
}

/// Prints the median time of a unit for each, and how many times longer `slow` takes.
pub fn race(mut fast: Workload, mut slow: Workload) {
    let mut fast_times = Vec::new();
    let mut slow_times = Vec::new();
    let mut ratios = Vec::new();
    for _ in 0..ROUNDS {
        let fast_time = fast.seconds_per_unit();
        let slow_time = slow.seconds_per_unit();
        fast_times.push(fast_time);
        slow_times.push(slow_time);
        ratios.push(slow_time / fast_time);
    }
    for (name, times) in [(fast.name, fast_times), (slow.name, slow_times)] {
        let [_, median, _] = quartiles(times);
        println!("  {name:<36}{:>14.1} ns", median * 1e9);
    }
    let [low, median, high] = quartiles(ratios);
    println!("  {:<36}{median:>14.2} (quartiles {low:.2} and {high:.2})", "ratio");
}

fn quartiles(mut figures: Vec<f64>) -> [f64; 3] {
    figures.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| figures[figures.len() * quarter / 4])
}
