//! Reads King of Bots positions, and offers the Basics of the bot API.
#![allow(dead_code, unused_imports)]

mod host;

use std::{collections::VecDeque, fmt::Debug};

pub use host::{mark, print, random, recall, remember};

pub type Direction = usize;
pub const UP: Direction = 0;
pub const RIGHT: Direction = 1;
pub const DOWN: Direction = 2;
pub const LEFT: Direction = 3;

const ROWS: i32 = 13;
const COLS: i32 = 14;
const CELLS: usize = (ROWS * COLS) as usize;

/// (0, 0) is at the top left. A cell may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub row: i32,
    pub col: i32,
}

pub fn cell(row: i32, col: i32) -> Cell {
    Cell { row, col }
}

impl Cell {
    pub fn step(self, way: Direction) -> Self {
        cell(self.row + [-1, 0, 1, 0][way], self.col + [0, 1, 0, -1][way])
    }

    /// `None` off the board.
    fn index(self) -> Option<usize> {
        let is_on_board = (0..ROWS).contains(&self.row) && (0..COLS).contains(&self.col);
        is_on_board.then_some((self.row * COLS + self.col) as usize)
    }
}

fn grows_on(turn: usize) -> bool {
    turn <= 10 || turn % 3 == 1
}

#[derive(Clone, Debug)]
pub struct Snake {
    /// Head first.
    pub body: Vec<Cell>,
    /// Oldest first.
    pub history: Vec<Direction>,
    pub head: Cell,
    pub tail: Cell,
    pub length: usize,
}

impl Snake {
    fn read<'a>(parts: &mut impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut head = cell(parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        let digits = parts.next()?.chars().filter_map(|digit| digit.to_digit(4));
        let history: Vec<_> = digits.map(|digit| digit as Direction).collect();
        let mut body = vec![head];
        for (&way, turn) in history.iter().zip(1..) {
            head = head.step(way);
            body.insert(0, head);
            if !grows_on(turn) {
                body.pop();
            }
        }
        Some(Self { head, tail: *body.last()?, length: body.len(), body, history })
    }
}

/// One position, from the side of the snake that is to move.
#[derive(Clone, Debug)]
pub struct Game {
    pub me: Snake,
    pub opponent: Snake,
    /// The turn being chosen, from 1.
    pub turn: usize,
    /// If not, the tails move this turn.
    pub grows: bool,
    pub rows: i32,
    pub cols: i32,
    floor: [bool; CELLS],
    free: [bool; CELLS],
}

impl Game {
    /// `None` if it is not a position line.
    pub fn read(line: &str) -> Option<Self> {
        let mut parts = line.trim().split('#');
        let walls: [u8; CELLS] = parts.next()?.as_bytes().try_into().ok()?;
        let me = Snake::read(&mut parts)?;
        let opponent = Snake::read(&mut parts)?;
        let turn = me.history.len() + 1;
        let grows = grows_on(turn);
        let floor = walls.map(|digit| digit == b'0');
        let mut free = floor;
        for snake in [&me, &opponent] {
            for &c in &snake.body {
                free[c.index()?] = !grows && c == snake.tail;
            }
        }
        Some(Self { me, opponent, turn, grows, rows: ROWS, cols: COLS, floor, free })
    }

    /// True off the board too.
    pub fn is_wall(&self, c: Cell) -> bool {
        !c.index().is_some_and(|index| self.floor[index])
    }

    /// No wall and no body, once this turn's tails have left.
    pub fn is_free(&self, c: Cell) -> bool {
        c.index().is_some_and(|index| self.free[index])
    }

    pub fn safe_moves(&self) -> Vec<Direction> {
        self.moves_from(self.me.head).collect()
    }

    pub fn opponent_moves(&self) -> Vec<Direction> {
        self.moves_from(self.opponent.head).collect()
    }

    /// The free cells connected to `c`. For a head, those that it can reach.
    pub fn area(&self, c: Cell) -> usize {
        let reached = || self.steps_from(c).iter().flatten().count();
        if c == self.me.head || c == self.opponent.head {
            reached() - 1
        } else if self.is_free(c) {
            reached()
        } else {
            0
        }
    }

    /// The steps from `a` to `b` with only free cells between them, or -1.
    pub fn distance(&self, a: Cell, b: Cell) -> i32 {
        if a.index().is_none() || b.index().is_none() {
            return -1;
        }
        if a == b {
            return 0;
        }
        let steps = self.steps_from(a);
        let beside = (UP..=LEFT).filter_map(|way| steps[b.step(way).index()?]);
        beside.min().map_or(-1, |least| least + 1)
    }

    fn moves_from(&self, from: Cell) -> impl Iterator<Item = Direction> + '_ {
        (UP..=LEFT).filter(move |&way| self.is_free(from.step(way)))
    }

    fn steps_from(&self, start: Cell) -> [Option<i32>; CELLS] {
        let mut steps = [None; CELLS];
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((here, count)) = queue.pop_front() {
            if let Some(index) = here.index().filter(|&index| steps[index].is_none()) {
                steps[index] = Some(count);
                queue.extend(self.moves_from(here).map(|way| (here.step(way), count + 1)));
            }
        }
        steps
    }
}

/// Like `print`, but strings keep their quotes.
pub fn debug(value: impl Debug) {
    print(format_args!("{value:?}"));
}

/// Gives a move that stands unless a later one follows it. Only a module can change its mind.
pub fn answer(way: Direction) {
    if cfg!(target_family = "wasm") {
        host::send_move(way);
    }
}

/// Answers each position on stdin.
pub fn play(mut choose: impl FnMut(&Game) -> Direction) {
    for line in host::lines() {
        let game = Game::read(&line).expect("a position line");
        if game.turn == 1 {
            remember(b"");
        }
        host::send_move(choose(&game));
    }
}
