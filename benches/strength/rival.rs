//! A native bot with far more time than a Rhai bot has: Monte Carlo tree search for a second a
//! turn, which scores a new position by the share of territory after three random turns.

use std::{
    io,
    time::{Duration, Instant},
};

use kob_rules::{Dice, Direction, PerSeat, Position, PositionLine, Seat, Seed};

const THINKING: Duration = Duration::from_secs(1);
const RANDOM_TURNS: u32 = 3;
const EXPLORATION: f64 = 0.5;

pub fn answer_positions() {
    let mut dice = Dice::for_map(Seed::default());
    for line in io::stdin().lines() {
        let line: PositionLine = line.unwrap().parse().unwrap();
        let (start, position, mut root) = (Instant::now(), line.position(), Node::default());
        while start.elapsed() < THINKING {
            (0..100).for_each(|_| _ = root.visit(position.clone(), &mut dice));
        }
        let ways = Direction::ALL.into_iter();
        let most_tried = ways.max_by_key(|&way| root.tallies[line.seat][way as usize].tries);
        println!("{}", most_tried.unwrap().digit());
    }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    tries: u32,
    total: f64,
}

/// The snakes move at once, so each chooses from its own tallies.
#[derive(Default)]
struct Node {
    visits: u32,
    tallies: PerSeat<[Tally; 4]>,
    children: [[Option<Box<Node>>; 4]; 4],
}

impl Node {
    /// Gives a score for A.
    fn visit(&mut self, mut position: Position, dice: &mut Dice) -> f64 {
        self.visits += 1;
        if self.visits == 1 || position.loser().is_some() {
            return position.sample(Seat::A, RANDOM_TURNS, dice).score;
        }
        let moves = PerSeat::from_fn(|seat| self.promising(&position, seat));
        position.play(moves);
        let child = self.children[moves.a as usize][moves.b as usize].get_or_insert_default();
        let score = child.visit(position, dice);
        for (seat, score) in [(Seat::A, score), (Seat::B, -score)] {
            let tally = &mut self.tallies[seat][moves[seat] as usize];
            *tally = Tally { tries: tally.tries + 1, total: tally.total + score };
        }
        score
    }

    fn promising(&self, position: &Position, seat: Seat) -> Direction {
        let log_visits = f64::from(self.visits).ln();
        let hope = |way: Direction| match self.tallies[seat][way as usize] {
            Tally { tries: 0, .. } => f64::INFINITY,
            Tally { tries, total } => {
                total / f64::from(tries) + EXPLORATION * (log_visits / f64::from(tries)).sqrt()
            }
        };
        let hopes = position.safe_moves(seat).iter().map(|way| (hope(way), way));
        hopes.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Direction::Up, |(_, way)| way)
    }
}
