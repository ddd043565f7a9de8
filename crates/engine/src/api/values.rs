//! The types that bots handle, and how they print.

use std::{fmt, fmt::Write, rc::Rc};

use kob_protocol::Problem;
use kob_rules::{Cell, CellSet, Direction, Position, Seat, Snake};
use rhai::{Dynamic, Module};

use super::{functions, table::Table};
use crate::{Fallible, raise};

/// A position from one side. Copies share it.
#[derive(Clone)]
pub struct Game {
    pub position: Rc<Position>,
    pub seat: Seat,
}

impl Game {
    pub fn new(position: Position, seat: Seat) -> Self {
        Self { position: Rc::new(position), seat }
    }

    pub fn flipped(&self) -> Self {
        Self { position: self.position.clone(), seat: self.seat.other() }
    }
}

/// The snake of a game's own side.
#[derive(Clone)]
pub struct OwnSnake(pub Game);

impl OwnSnake {
    pub fn get(&self) -> Snake<'_> {
        self.0.position.snake(self.0.seat)
    }
}

/// A cell as bots see it. Unlike the rules' cell, it may be off the board.
#[derive(Clone, Copy, PartialEq)]
pub struct Spot {
    pub row: i64,
    pub col: i64,
}

impl Spot {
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

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row().into(), col: cell.col().into() }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

pub fn install(api: &mut Module) {
    api.set_custom_type::<Game>("game")
        .set_custom_type::<OwnSnake>("snake")
        .set_custom_type::<Spot>("cell")
        .set_custom_type::<CellSet>("cells")
        .set_custom_type::<Table>("table")
        .set_custom_type::<Problem>("error");
    prints(api, |spot: &mut Spot| spot.to_string());
    prints(api, |set: &mut CellSet| format!("{set:?}"));
    prints(api, |table: &mut Table| format!("table of {}", table.len()));
    prints(api, |game: &mut Game| format!("game on turn {}", game.position.turn()));
    prints(api, |problem: &mut Problem| format!("{problem:?}"));
    prints(api, |snake: &mut OwnSnake| {
        format!("snake of {} with its head at {:?}", snake.get().body().len(), snake.get().head())
    });
}

fn prints<T: Clone + 'static>(api: &mut Module, text: fn(&mut T) -> String) {
    let text = move |value: &mut T| {
        let text = text(value);
        crate::meter::spend(text.len() as u64 / 8);
        text
    };
    functions! { api; "to_string" => text, "to_debug" => text, }
}

#[inline]
pub fn direction(number: i64) -> Fallible<Direction> {
    number.try_into().map_err(|_| raise(Problem::NotADirection { value: number.to_string() }))
}

pub fn at_least(least: i64, argument: &str, found: i64) -> Fallible<u64> {
    if found < least {
        return Err(raise(Problem::TooSmall { argument: argument.to_owned(), least, found }));
    }
    Ok(found as u64)
}

pub fn returned_direction(value: &Dynamic) -> Result<Direction, Problem> {
    match value.as_int().map(Direction::try_from) {
        Ok(Ok(way)) => Ok(way),
        _ if value.is_unit() => Err(Problem::NothingReturned),
        _ if value.is_string() => Err(Problem::StringReturned { text: shown(value) }),
        _ => Err(Problem::NotADirection { value: shown(value) }),
    }
}

/// The name that `type_of` gives.
pub fn kind_of(value: &Dynamic) -> String {
    let ours = [
        (value.is::<Game>(), "game"),
        (value.is::<OwnSnake>(), "snake"),
        (value.is::<Spot>(), "cell"),
        (value.is::<CellSet>(), "cells"),
        (value.is::<Table>(), "table"),
        (value.is::<Problem>(), "error"),
    ];
    ours.iter().find(|(is, _)| *is).map_or(value.type_name(), |(_, name)| name).to_owned()
}

/// The start of a value, for a message. It stops early, however large or deep the value is.
pub fn shown(value: &Dynamic) -> String {
    struct Brief(String);
    impl Write for Brief {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let fits = text.floor_char_boundary(200usize.saturating_sub(self.0.len()));
            self.0.push_str(&text[..fits]);
            if fits < text.len() { Err(fmt::Error) } else { Ok(()) }
        }
    }
    fn show(value: &Dynamic, out: &mut Brief) -> fmt::Result {
        if let Some(spot) = value.read_lock::<Spot>() {
            write!(out, "cell{}", *spot)
        } else if let Ok(items) = value.as_array_ref() {
            out.write_char('[')?;
            for (index, item) in items.iter().enumerate() {
                out.write_str(if index > 0 { ", " } else { "" })?;
                show(item, out)?;
            }
            out.write_char(']')
        } else if value.is_variant() || value.is_fnptr() || value.is_map() {
            out.write_str(&kind_of(value))
        } else {
            write!(out, "{value}")
        }
    }
    let mut brief = Brief(String::new());
    if show(value, &mut brief).is_err() {
        brief.0.push('…');
    }
    brief.0
}
