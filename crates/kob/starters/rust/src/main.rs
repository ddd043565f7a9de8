//! Takes the safe move that leaves it the most room.

mod kob;

use kob::{Direction, Game, UP};

/// Called once a turn. Returns `UP`, `RIGHT`, `DOWN` or `LEFT`.
fn choose(game: &Game) -> Direction {
    let room = |&way: &Direction| game.area(game.me.head.step(way));
    game.safe_moves().into_iter().max_by_key(room).unwrap_or(UP)
}

fn main() {
    kob::play(choose);
}
