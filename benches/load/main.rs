//! Load trials against a real server that this program starts on loopback. Each has a fixed size and
//! end. It reads memory from /proc, so it needs Linux, and `ulimit -n` of at least 11,000.
#![allow(clippy::unwrap_used, reason = "a panic is how a trial fails")]

mod classes;
mod client;
mod cluster;
mod echo;
mod finals;
mod memory_cap;
mod outage;
mod pages;
mod rush;
mod scale;
mod school;
mod seed;
mod sockets;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/suite/support"]
mod support {
    pub mod cluster;
    pub mod command;
    pub mod laps;
    pub mod postgres;
    pub mod relay;
    pub mod server;
    pub mod service;
    pub mod socket;

    /// A benchmark runs on the real clocks.
    pub const TIMINGS: &str = "";
}

use std::{env, fs, time::Duration};

const TRIALS: [(&str, fn()); 10] = [
    ("sockets", sockets::run),
    ("rush", rush::run),
    ("school", school::one_school),
    ("ten-schools", school::ten_schools),
    ("outage", outage::run),
    ("scale", scale::run),
    ("pages", pages::run),
    ("classes", classes::run),
    ("finals", finals::run),
    ("cluster", cluster::run),
];

fn main() {
    let wanted: Vec<_> = env::args().skip(1).filter(|word| word != "--bench").collect();
    if wanted == [echo::SERVE] {
        return echo::serve();
    }
    for (name, trial) in TRIALS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("{name}");
            trial();
        }
    }
}

fn resident_kb(process: u32) -> f64 {
    kb_in(&format!("/proc/{process}/status"), "VmRSS:").unwrap()
}

/// `None` if the process has ended.
fn kb_in(file: &str, field: &str) -> Option<f64> {
    let text = fs::read_to_string(file).ok()?;
    let line = text.lines().find_map(|line| line.strip_prefix(field))?;
    // The kernel's "kB" is 1,024 bytes.
    Some(line.trim().trim_end_matches(" kB").parse::<f64>().unwrap() * 1.024)
}

fn quantile_ms(times: &mut [Duration], share: f64) -> f64 {
    times.sort_unstable();
    times[((times.len() - 1) as f64 * share) as usize].as_secs_f64() * 1000.0
}
