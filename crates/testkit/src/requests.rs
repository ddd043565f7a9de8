//! Turns to put to a bot.

use kob_rules::{Budget, Memory, PositionLine, Seat, Seed, TurnRequest};

use crate::games::on_empty_map;

pub fn request(line: PositionLine) -> TurnRequest {
    TurnRequest { line, seed: Seed::default(), budget: Budget::STANDARD, memory: Memory::default() }
}

/// Blue's first turn on a map with no inner walls.
pub fn first_turn() -> TurnRequest {
    request(PositionLine::new(&on_empty_map("", ""), Seat::A))
}
