//! A native bot with far more time than a Rhai bot has: Monte Carlo tree search for a second a
//! turn, which scores a new position by the share of territory after three random turns.

use std::{io, time::Duration};

use kob_rules::{Dice, Direction, PerSeat, Position, PositionLine, Seat, Seed};

/// In CPU time, so that a busy machine does not weaken it.
const THINKING: Duration = Duration::from_secs(1);
const RANDOM_TURNS: u32 = 3;
const EXPLORATION: f64 = 0.5;

pub fn answer_positions() {
    let mut dice = Dice::for_map(Seed::default());
    for line in io::stdin().lines() {
        println!("{}", choose(&line.unwrap().parse().unwrap(), &mut dice).digit());
    }
}

fn choose(line: &PositionLine, dice: &mut Dice) -> Direction {
    let position = line.position();
    let safe = position.safe_moves(line.seat);
    if safe.len() < 2 {
        return safe.iter().next().unwrap_or(Direction::Up);
    }
    let deadline = cpu_time() + THINKING;
    let mut root = Node::default();
    while cpu_time() < deadline {
        for _ in 0..1000 {
            root.visit(position.clone(), dice);
        }
    }
    safe.iter().max_by_key(|&way| root.stats[line.seat][way as usize].tries).unwrap()
}

fn cpu_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is valid for the call.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

#[derive(Clone, Copy, Default)]
struct MoveStats {
    tries: u32,
    total: f64,
}

/// The snakes move at once, so each chooses from statistics of its own.
#[derive(Default)]
struct Node {
    visits: u32,
    stats: PerSeat<[MoveStats; 4]>,
    children: [[Option<Box<Node>>; 4]; 4],
}

impl Node {
    /// Gives a score for A.
    fn visit(&mut self, mut position: Position, dice: &mut Dice) -> f64 {
        self.visits += 1;
        if self.visits == 1 || position.loser().is_some() {
            return position.sample(Seat::A, RANDOM_TURNS, dice).score;
        }
        let moves = PerSeat::from_fn(|seat| self.most_promising(&position, seat));
        position.play(moves);
        let child = self.children[moves.a as usize][moves.b as usize].get_or_insert_default();
        let score = child.visit(position, dice);
        for (seat, score) in [(Seat::A, score), (Seat::B, -score)] {
            let stats = &mut self.stats[seat][moves[seat] as usize];
            stats.tries += 1;
            stats.total += score;
        }
        score
    }

    /// The safe move with the highest upper confidence bound (UCB1).
    fn most_promising(&self, position: &Position, seat: Seat) -> Direction {
        let log_visits = f64::from(self.visits).ln();
        let upper_bound = |way: Direction| match self.stats[seat][way as usize] {
            MoveStats { tries: 0, .. } => f64::INFINITY,
            MoveStats { tries, total } => {
                total / f64::from(tries) + EXPLORATION * (log_visits / f64::from(tries)).sqrt()
            }
        };
        let bounds = position.safe_moves(seat).iter().map(|way| (upper_bound(way), way));
        bounds.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Direction::Up, |(_, way)| way)
    }
}
