//! The rules written the obvious way, with grids and queues. Tests compare the engine's answers
//! with these, and the benchmarks its speed.

use std::collections::{BTreeSet, VecDeque};

/// A row and a column, which may be off the board.
pub type Point = (i64, i64);
pub type Points = BTreeSet<Point>;
type Grid<T> = [[T; 14]; 13];

const NEVER: usize = usize::MAX;

pub fn step((row, col): Point, way: usize) -> Point {
    [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)][way]
}

pub fn on_board(&(row, col): &Point) -> bool {
    (0..13).contains(&row) && (0..14).contains(&col)
}

pub fn board() -> impl Iterator<Item = Point> {
    (0..13).flat_map(|row| (0..14).map(move |col| (row, col)))
}

pub fn around(point: Point) -> [Point; 4] {
    [0, 1, 2, 3].map(|way| step(point, way))
}

pub fn grows(turn: usize) -> bool {
    turn <= 10 || turn % 3 == 1
}

/// The cells of `within` that are connected to one of `seeds`.
pub fn connected(within: &Points, seeds: impl IntoIterator<Item = Point>) -> Points {
    let mut queue: VecDeque<_> = seeds.into_iter().collect();
    let mut reached = Points::new();
    while let Some(point) = queue.pop_front() {
        if within.contains(&point) && reached.insert(point) {
            queue.extend(around(point));
        }
    }
    reached
}

/// A game by the plain rules. Snake 0 is A and snake 1 is B, and a direction is its number.
#[derive(Clone, Debug)]
pub struct Plain {
    walls: Grid<bool>,
    /// Head first.
    pub bodies: [VecDeque<Point>; 2],
    pub turn: usize,
    pub dead: [bool; 2],
}

impl Plain {
    pub fn new(map: &str, starts: [Point; 2]) -> Self {
        let is_wall = |row, col| map.as_bytes()[row * 14 + col] == b'1';
        let walls = std::array::from_fn(|row| std::array::from_fn(|col| is_wall(row, col)));
        Self { walls, bodies: starts.map(|start| [start].into()), turn: 1, dead: [false; 2] }
    }

    pub fn is_wall(&self, point: Point) -> bool {
        !on_board(&point) || self.walls[point.0 as usize][point.1 as usize]
    }

    pub fn play(&mut self, ways: [usize; 2]) {
        for (body, way) in self.bodies.iter_mut().zip(ways) {
            body.push_front(step(body[0], way));
            if !grows(self.turn) {
                body.pop_back();
            }
        }
        self.dead = [0, 1].map(|snake| {
            let head = self.bodies[snake][0];
            self.is_wall(head) || self.bodies.iter().flatten().filter(|&&c| c == head).count() > 1
        });
        self.turn += 1;
    }

    /// For each cell, how many turns after this one it is free.
    fn free_in(&self) -> Grid<usize> {
        let mut grid = self.walls.map(|row| row.map(|wall| if wall { NEVER } else { 0 }));
        for body in &self.bodies {
            let tail_moves = (0..).filter(|ahead| !grows(self.turn + ahead));
            for (&(row, col), ahead) in body.iter().rev().zip(tail_moves) {
                grid[row as usize][col as usize] = ahead;
            }
        }
        grid
    }

    pub fn free(&self, ahead: usize) -> Points {
        let free_in = self.free_in();
        board().filter(|&(row, col)| free_in[row as usize][col as usize] <= ahead).collect()
    }

    pub fn safe_moves(&self, snake: usize) -> Vec<usize> {
        let free = self.free(0);
        (0..4).filter(|&way| free.contains(&step(self.bodies[snake][0], way))).collect()
    }

    pub fn area(&self, point: Point) -> usize {
        let is_head = self.bodies.iter().any(|body| body[0] == point);
        connected(&self.free(0), if is_head { around(point).to_vec() } else { vec![point] }).len()
    }

    pub fn distance(&self, from: Point, to: Point) -> i64 {
        let mut unseen = self.free(0);
        let mut queue = VecDeque::from([(from, 0)]);
        while let Some((point, steps)) = queue.pop_front() {
            if point == to {
                return steps;
            }
            let onward = around(point).into_iter().filter(|p| *p == to || unseen.remove(p));
            queue.extend(onward.map(|next| (next, steps + 1)));
        }
        -1
    }

    /// Whose each cell is.
    pub fn owners(&self) -> Grid<Option<u8>> {
        let free_in = self.free_in();
        let mut owners = [[None; 14]; 13];
        let mut reached_on = [[NEVER; 14]; 13];
        let mut queue = VecDeque::with_capacity(64);
        queue.extend([0, 1].map(|snake| (self.bodies[usize::from(snake)][0], snake, 0)));
        while let Some((point, snake, steps)) = queue.pop_front() {
            // A cell that both snakes reached at once does not spread.
            if steps > 0 && owners[point.0 as usize][point.1 as usize].is_none() {
                continue;
            }
            for next in around(point) {
                let (row, col) = (next.0 as usize, next.1 as usize);
                if reached_on[row][col] == NEVER && free_in[row][col] <= steps {
                    reached_on[row][col] = steps;
                    owners[row][col] = Some(snake);
                    queue.push_back((next, snake, steps + 1));
                } else if reached_on[row][col] == steps && owners[row][col] != Some(snake) {
                    owners[row][col] = None;
                }
            }
        }
        owners
    }

    pub fn territory(&self, snake: usize) -> Points {
        let owners = self.owners();
        let is_theirs =
            |&(row, col): &Point| owners[row as usize][col as usize] == Some(snake as u8);
        board().filter(is_theirs).collect()
    }
}
