//! Moves that keep a game on an empty map going for over 140 turns.

use kob_rules::{Direction, Seat};

/// From blue's start: up the side, and then back down in rows, through 60 cells of its own half.
const LAP: &str = "000000000111112333321111233332111123333211112333321111233333";

pub fn lap(seat: Seat, turn: u32) -> Direction {
    let digit = LAP.as_bytes()[(turn as usize - 1) % LAP.len()] - b'0';
    Direction::ALL[(usize::from(digit) + 2 * seat as usize) % 4]
}
