use std::any::TypeId;

use kob_protocol::Problem;
use kob_rules::{CellSet, Direction};
use rhai::{Array, Dynamic, Module};

use super::{
    functions, pay_for_flood, properties,
    values::{ScriptCell, ScriptGame, ScriptSnake, at_least, direction, kind_of},
};
use crate::{RhaiResult, meter, raise};

pub fn install(api: &mut Module) {
    properties! { api;
        "cells" => snake_cells,
        "walls" => |game: &mut ScriptGame| game.position.walls(),
        // Arrays have these two as properties as well, so authors expect them.
        "len" => |set: &mut CellSet| i64::from(set.len()),
        "is_empty" => |set: &mut CellSet| set.is_empty(),
    }
    functions! { api;
        "cells" => cells,
        "free_cells" => |game: &mut ScriptGame| game.position.free(),
        "free_cells" => free_cells_ahead,
        "|" => |a: CellSet, b: CellSet| a | b,
        "&" => |a: CellSet, b: CellSet| a & b,
        "^" => |a: CellSet, b: CellSet| a ^ b,
        "-" => |a: CellSet, b: CellSet| a - b,
        "==" => |a: CellSet, b: CellSet| a == b,
        "!=" => |a: CellSet, b: CellSet| a != b,
        "contains" => |set: &mut CellSet, cell: ScriptCell| cell.is_in(*set),
        "len" => |set: CellSet| i64::from(set.len()),
        "is_empty" => |set: CellSet| set.is_empty(),
        "shift" => |set: CellSet, way: i64| direction(way).map(|way| set.shift(way)),
        "spread" => |set: CellSet| set.spread(),
        "region" => region,
        "largest_region" => |set: CellSet| pay_for_flood(set.largest_region()),
        "links" => |set: CellSet| i64::from(set.links()),
        "blocks" => |set: CellSet| i64::from(set.blocks()),
        "core" => core,
    }
    api.set_iter(TypeId::of::<CellSet>(), |set| {
        let cells = set.try_cast::<CellSet>().unwrap_or_default().into_iter();
        Box::new(cells.map(|cell| Dynamic::from(ScriptCell::from(cell))))
    });
}

fn snake_cells(snake: &mut ScriptSnake) -> CellSet {
    meter::spend(snake.get().body().len() as u64 / 32);
    snake.get().cells()
}

/// Cells off the board are left out.
fn cells(items: &mut Array) -> RhaiResult<CellSet> {
    meter::prepay(items.len() as u64 / 4)?;
    let mut set = CellSet::EMPTY;
    for item in items.iter() {
        let Some(cell) = item.read_lock::<ScriptCell>() else {
            return Err(raise(Problem::WrongType { wanted: "cell".into(), found: kind_of(item) }));
        };
        if let Some(cell) = cell.on_board() {
            set = set | CellSet::of(cell);
        }
    }
    Ok(set)
}

fn free_cells_ahead(game: &mut ScriptGame, ahead: i64) -> RhaiResult<CellSet> {
    let ahead = at_least(0, "ahead", ahead)?.min(u8::MAX.into());
    meter::spend(ahead / 16);
    Ok(game.position.free_after(ahead as usize))
}

fn region(set: CellSet, cell: ScriptCell) -> CellSet {
    let around = Direction::ALL.map(|way| cell.step(way)).into_iter().chain([cell]);
    pay_for_flood(set.connected_to(around.filter_map(ScriptCell::on_board).collect()))
}

fn core(set: CellSet, entrance: ScriptCell) -> CellSet {
    pay_for_flood(set.core(entrance.on_board().into_iter().collect()))
}
