use kob_rules::{COLS, CellSet, ROWS, Seat, grows_on};
use rhai::{Array, Dynamic, ImmutableString, Module, NativeCallContext};

use super::{
    DICE, functions, paid, properties,
    values::{Game, OwnSnake, Spot, at_least, direction},
};
use crate::{Fallible, meter, notes};

// Cells are taken by value. After a method that takes `&mut`, Rhai tries to write the value back
// to the property that it came from, which costs far more than the copy.
pub fn install(api: &mut Module) {
    properties! { api;
        "turn" => |game: &mut Game| i64::from(game.position.turn()),
        "rows" => |_: &mut Game| i64::from(ROWS),
        "cols" => |_: &mut Game| i64::from(COLS),
        "grows" => |game: &mut Game| grows_on(game.position.turn().into()),
        "me" => |game: &mut Game| OwnSnake(game.clone()),
        "opponent" => |game: &mut Game| OwnSnake(game.flipped()),
        "head" => |snake: &mut OwnSnake| Spot::from(snake.get().head()),
        "tail" => |snake: &mut OwnSnake| Spot::from(snake.get().tail()),
        "length" => |snake: &mut OwnSnake| snake.get().body().len() as i64,
        "body" => body,
        "history" => history,
        "row" => |spot: &mut Spot| spot.row,
        "col" => |spot: &mut Spot| spot.col,
    }
    functions! { api;
        "cell" => |row: i64, col: i64| Spot { row, col },
        "step" => |spot: Spot, way: i64| direction(way).map(|way| spot.step(way)),
        "==" => |a: Spot, b: Spot| a == b,
        "!=" => |a: Spot, b: Spot| a != b,
        "is_wall" => |game: &mut Game, spot: Spot| !spot.is_in(CellSet::BOARD - game.position.walls()),
        "is_free" => |game: &mut Game, spot: Spot| spot.is_in(game.position.free()),
        "safe_moves" => |game: &mut Game| moves(game, game.seat),
        "opponent_moves" => |game: &mut Game| moves(game, game.seat.other()),
        "area" => area,
        "distance" => distance,
        "random" => random,
        "mark" => mark,
    }
}

fn body(snake: &mut OwnSnake) -> Array {
    let body = snake.get().body();
    meter::spend(body.len() as u64);
    body.iter().rev().map(|&cell| Dynamic::from(Spot::from(cell))).collect()
}

fn history(snake: &mut OwnSnake) -> Array {
    let moves: Array = snake.get().history().map(|way| i64::from(way).into()).collect();
    meter::spend(moves.len() as u64 / 4);
    moves
}

fn moves(game: &Game, seat: Seat) -> Array {
    game.position.safe_moves(seat).iter().map(|way| i64::from(way).into()).collect()
}

fn area(game: &mut Game, spot: Spot) -> i64 {
    spot.on_board().map_or(0, |cell| paid(game.position.area(cell)).into())
}

fn distance(game: &mut Game, from: Spot, to: Spot) -> i64 {
    let ends = from.on_board().zip(to.on_board());
    ends.and_then(|(from, to)| paid(game.position.distance(from, to))).map_or(-1, i64::from)
}

fn random(bound: i64) -> Fallible<i64> {
    let bound = at_least(1, "random(n)", bound)?;
    Ok(DICE.with_borrow_mut(|dice| dice.below(bound)) as i64)
}

fn mark(context: NativeCallContext, spot: Spot, label: Dynamic) -> Fallible<()> {
    let label: ImmutableString = context.call_native_fn("to_string", (label,))?;
    spot.on_board().inspect(|&cell| notes::mark(cell, &label));
    Ok(())
}
