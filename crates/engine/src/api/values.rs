//! The types that bots handle, and how they print.

use std::{fmt, fmt::Write, rc::Rc};

use kob_protocol::Problem;
use kob_rules::{Cell, CellSet, Direction, Position, Seat, Snake};
use rhai::{Dynamic, Module};

use super::{ScriptMoveOrder, ScriptScorer, ScriptTable, functions};
use crate::{RhaiResult, raise};

/// A bot's `game`: a position, seen from one seat. Copies share the position.
#[derive(Clone)]
pub struct ScriptGame {
    pub position: Rc<Position>,
    pub seat: Seat,
}

impl ScriptGame {
    pub fn new(position: Position, seat: Seat) -> Self {
        Self { position: Rc::new(position), seat }
    }

    pub fn flipped(&self) -> Self {
        Self { position: self.position.clone(), seat: self.seat.other() }
    }
}

/// A bot's `game.me` or `game.opponent`: the snake in the seat that the inner game is seen from.
#[derive(Clone)]
pub struct ScriptSnake(pub ScriptGame);

impl ScriptSnake {
    pub fn get(&self) -> Snake<'_> {
        self.0.position.snake(self.0.seat)
    }
}

/// A cell as bots see it. Unlike the rules' cell, it may be off the board.
#[derive(Clone, Copy, PartialEq)]
pub struct ScriptCell {
    pub row: i64,
    pub col: i64,
}

impl ScriptCell {
    #[inline]
    pub fn on_board(self) -> Option<Cell> {
        Cell::new(self.row, self.col)
    }

    #[inline]
    pub fn step(self, way: Direction) -> Self {
        let (down, right) = way.offset();
        Self { row: self.row.saturating_add(down), col: self.col.saturating_add(right) }
    }

    #[inline]
    pub fn is_in(self, set: CellSet) -> bool {
        self.on_board().is_some_and(|cell| set.contains(cell))
    }
}

impl From<Cell> for ScriptCell {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row().into(), col: cell.col().into() }
    }
}

impl fmt::Display for ScriptCell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

pub fn install(api: &mut Module) {
    api.set_custom_type::<ScriptGame>("game")
        .set_custom_type::<ScriptSnake>("snake")
        .set_custom_type::<ScriptCell>("cell")
        .set_custom_type::<CellSet>("cells")
        .set_custom_type::<ScriptTable>("table")
        .set_custom_type::<ScriptScorer>("scorer")
        .set_custom_type::<ScriptMoveOrder>("move_order")
        .set_custom_type::<Problem>("error");
    register_printer(api, |cell: &mut ScriptCell| cell.to_string());
    register_printer(api, |set: &mut CellSet| format!("{set:?}"));
    register_printer(api, |table: &mut ScriptTable| format!("table of {}", table.len()));
    register_printer(api, |game: &mut ScriptGame| format!("game on turn {}", game.position.turn()));
    register_printer(api, |_: &mut ScriptScorer| "scorer".to_owned());
    register_printer(api, |_: &mut ScriptMoveOrder| "move order".to_owned());
    register_printer(api, |problem: &mut Problem| format!("{problem:?}"));
    register_printer(api, |snake: &mut ScriptSnake| {
        format!("snake of {} with its head at {:?}", snake.get().body().len(), snake.get().head())
    });
}

fn register_printer<T: Clone + 'static>(api: &mut Module, to_text: fn(&mut T) -> String) {
    let print = move |value: &mut T| {
        let text = to_text(value);
        crate::meter::spend(text.len() as u64 / 8);
        text
    };
    functions! { api; "to_string" => print, "to_debug" => print, }
}

#[inline]
pub fn direction(number: i64) -> RhaiResult<Direction> {
    number.try_into().map_err(|_| raise(Problem::NotADirection { value: number.to_string() }))
}

/// Checks an argument against its minimum, which must not be negative.
pub fn at_least(least: i64, argument: &str, found: i64) -> RhaiResult<u64> {
    if found < least {
        return Err(raise(Problem::TooSmall { argument: argument.to_owned(), least, found }));
    }
    Ok(found as u64)
}

/// Reads what `choose` returned.
pub fn returned_direction(value: &Dynamic) -> Result<Direction, Problem> {
    match value.as_int().map(Direction::try_from) {
        Ok(Ok(way)) => Ok(way),
        _ if value.is_unit() => Err(Problem::NothingReturned),
        _ if value.is_string() => Err(Problem::StringReturned { text: preview(value) }),
        _ => Err(Problem::NotADirection { value: preview(value) }),
    }
}

/// The name that `type_of` gives.
pub fn kind_of(value: &Dynamic) -> String {
    let ours = [
        (value.is::<ScriptGame>(), "game"),
        (value.is::<ScriptSnake>(), "snake"),
        (value.is::<ScriptCell>(), "cell"),
        (value.is::<CellSet>(), "cells"),
        (value.is::<ScriptTable>(), "table"),
        (value.is::<ScriptScorer>(), "scorer"),
        (value.is::<ScriptMoveOrder>(), "move_order"),
        (value.is::<Problem>(), "error"),
    ];
    let our_name = ours.into_iter().find_map(|(matches, name)| matches.then_some(name));
    our_name.unwrap_or(value.type_name()).to_owned()
}

/// The start of a value, for a message. It stops early, however large or deep the value is.
pub fn preview(value: &Dynamic) -> String {
    let mut text = LimitedText(String::new());
    if write_value(value, &mut text).is_err() {
        text.0.push('…');
    }
    text.0
}

fn write_value(value: &Dynamic, out: &mut LimitedText) -> fmt::Result {
    if let Some(cell) = value.read_lock::<ScriptCell>() {
        write!(out, "cell{}", *cell)
    } else if let Ok(items) = value.as_array_ref() {
        out.write_char('[')?;
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                out.write_str(", ")?;
            }
            write_value(item, out)?;
        }
        out.write_char(']')
    } else if value.is_variant() || value.is_fnptr() || value.is_map() {
        out.write_str(&kind_of(value))
    } else {
        write!(out, "{value}")
    }
}

/// A write that does not fit keeps what does, and then fails, which ends the formatting.
struct LimitedText(String);

impl Write for LimitedText {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        const MAX_BYTES: usize = 200;
        let room = MAX_BYTES.saturating_sub(self.0.len());
        let fits = text.floor_char_boundary(room);
        self.0.push_str(&text[..fits]);
        if fits < text.len() { Err(fmt::Error) } else { Ok(()) }
    }
}
