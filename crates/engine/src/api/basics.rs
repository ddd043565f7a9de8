use kob_rules::{COLS, CellSet, ROWS, Seat, grows_on};
use rhai::{Array, Dynamic, ImmutableString, Module, NativeCallContext};

use super::{
    DICE, functions, pay_for_flood, properties,
    values::{ScriptCell, ScriptGame, ScriptSnake, at_least, direction},
};
use crate::{RhaiResult, meter, notes};

// Cells are taken by value. After a method that takes `&mut`, Rhai tries to write the value back
// to the property that it came from, which costs far more than the copy.
pub fn install(api: &mut Module) {
    properties! { api;
        "turn" => |game: &mut ScriptGame| i64::from(game.position.turn()),
        "rows" => |_: &mut ScriptGame| i64::from(ROWS),
        "cols" => |_: &mut ScriptGame| i64::from(COLS),
        "grows" => |game: &mut ScriptGame| grows_on(game.position.turn().into()),
        "me" => |game: &mut ScriptGame| ScriptSnake(game.clone()),
        "opponent" => |game: &mut ScriptGame| ScriptSnake(game.flipped()),
        "head" => |snake: &mut ScriptSnake| ScriptCell::from(snake.get().head()),
        "tail" => |snake: &mut ScriptSnake| ScriptCell::from(snake.get().tail()),
        "length" => |snake: &mut ScriptSnake| snake.get().body().len() as i64,
        "body" => body,
        "history" => history,
        "row" => |cell: &mut ScriptCell| cell.row,
        "col" => |cell: &mut ScriptCell| cell.col,
    }
    functions! { api;
        "cell" => |row: i64, col: i64| ScriptCell { row, col },
        "step" => |cell: ScriptCell, way: i64| direction(way).map(|way| cell.step(way)),
        "==" => |a: ScriptCell, b: ScriptCell| a == b,
        "!=" => |a: ScriptCell, b: ScriptCell| a != b,
        "is_wall" => |game: &mut ScriptGame, cell: ScriptCell| !cell.is_in(CellSet::BOARD - game.position.walls()),
        "is_free" => |game: &mut ScriptGame, cell: ScriptCell| cell.is_in(game.position.free()),
        "safe_moves" => |game: &mut ScriptGame| moves(game, game.seat),
        "opponent_moves" => |game: &mut ScriptGame| moves(game, game.seat.other()),
        "area" => area,
        "distance" => distance,
        "random" => random,
        "mark" => mark,
    }
}

fn body(snake: &mut ScriptSnake) -> Array {
    let body = snake.get().body();
    meter::spend(body.len() as u64);
    body.iter().rev().map(|&cell| Dynamic::from(ScriptCell::from(cell))).collect()
}

fn history(snake: &mut ScriptSnake) -> Array {
    let moves: Array = snake.get().history().map(|way| i64::from(way).into()).collect();
    meter::spend(moves.len() as u64 / 4);
    moves
}

fn moves(game: &ScriptGame, seat: Seat) -> Array {
    game.position.safe_moves(seat).iter().map(|way| i64::from(way).into()).collect()
}

fn area(game: &mut ScriptGame, cell: ScriptCell) -> i64 {
    cell.on_board().map_or(0, |cell| pay_for_flood(game.position.area(cell)).into())
}

fn distance(game: &mut ScriptGame, from: ScriptCell, to: ScriptCell) -> i64 {
    const NO_PATH: i64 = -1;
    let (Some(from), Some(to)) = (from.on_board(), to.on_board()) else { return NO_PATH };
    pay_for_flood(game.position.distance(from, to)).map_or(NO_PATH, i64::from)
}

fn random(bound: i64) -> RhaiResult<i64> {
    let bound = at_least(1, "random(n)", bound)?;
    Ok(DICE.with_borrow_mut(|dice| dice.below(bound)) as i64)
}

fn mark(context: NativeCallContext, cell: ScriptCell, label: Dynamic) -> RhaiResult<()> {
    let label: ImmutableString = context.call_native_fn("to_string", (label,))?;
    if let Some(cell) = cell.on_board() {
        notes::mark(cell, &label);
    }
    Ok(())
}
