//! Remembers which moves were good, so that a search can try them first and cut off the rest.

use std::{cell::RefCell, rc::Rc};

use kob_rules::{Cell, Direction, Position, Seat};
use rhai::{Array, Module};

use super::{
    functions,
    values::{ScriptGame, direction},
};
use crate::{RhaiResult, meter};

/// A bot's `move_order()`. Copies share it.
///
/// It keeps one move for each turn and cell of a head. Few positions of a search are equal, but a head
/// comes to the same cell by many paths, and the same move is usually best there.
#[derive(Clone, Default)]
pub struct ScriptMoveOrder(Rc<RefCell<Vec<Option<Direction>>>>);

pub fn install(api: &mut Module) {
    // As with a table, the changes count as pure, so that it can be a constant.
    functions! { api;
        "move_order" => ScriptMoveOrder::default,
        "sorted_moves" => |order: &mut ScriptMoveOrder, game: ScriptGame| order.moves(&game.position, game.seat),
        "sorted_replies" => |order: &mut ScriptMoveOrder, game: ScriptGame| order.moves(&game.position, game.seat.other()),
        "prefer" => ScriptMoveOrder::prefer,
    }
}

impl ScriptMoveOrder {
    pub(super) fn preferred(&self, position: &Position, seat: Seat) -> Option<Direction> {
        self.0.borrow().get(index_of(position, seat)).copied().flatten()
    }

    pub(super) fn remember(&self, position: &Position, seat: Seat, way: Direction) {
        let index = index_of(position, seat);
        let mut moves = self.0.borrow_mut();
        if let Some(added) = (index + 1).checked_sub(moves.len()) {
            meter::spend(added as u64 / 1024);
            moves.resize(index + 1, None);
        }
        moves[index] = Some(way);
    }

    fn moves(&self, position: &Position, seat: Seat) -> Array {
        let moves = position.safe_moves(seat).starting_with(self.preferred(position, seat));
        moves.map(|way| i64::from(way).into()).collect()
    }

    fn prefer(&mut self, game: ScriptGame, way: i64) -> RhaiResult<()> {
        self.remember(&game.position, game.seat, direction(way)?);
        Ok(())
    }
}

fn index_of(position: &Position, seat: Seat) -> usize {
    usize::from(position.turns_played()) * Cell::COUNT + position.head(seat).index()
}
