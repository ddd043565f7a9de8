//! A game drawn in the terminal.

use std::{
    io::{self, IsTerminal, Write},
    thread,
    time::Duration,
};

use kob_protocol::TURN_PACE_MS;
use kob_rules::{COLS, Cell, Position, ROWS, Record, Seat};

/// Plays the game through on a terminal. A pipe or a file gets the last position alone.
pub fn show(record: &Record) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let captioned = |position: &Position| {
        format!("Turn {}. The first bot is A.\n{}", position.turns_played(), draw(position))
    };
    if out.is_terminal() {
        for turns in 0..record.steps.len() {
            let back_to_the_top = format!("\x1b[{}A", ROWS + 1);
            let frame = captioned(&record.position_after(turns));
            write!(out, "{frame}")?;
            thread::sleep(Duration::from_millis(TURN_PACE_MS.into()));
            write!(out, "{back_to_the_top}")?;
        }
    }
    write!(out, "{}", captioned(&record.last_position()))
}

pub fn draw(position: &Position) -> String {
    let coloured = io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let mut picture = String::new();
    for cell in Cell::all() {
        let (symbol, [red, green, blue]) = symbol_and_colour(position, cell);
        if coloured {
            // ANSI codes: this background, black text, and afterwards the usual colours again.
            picture += &format!("\x1b[48;2;{red};{green};{blue}m\x1b[30m{symbol}\x1b[0m");
        } else {
            picture += symbol;
        }
        if cell.col() == COLS - 1 {
            picture.push('\n');
        }
    }
    picture
}

fn symbol_and_colour(position: &Position, cell: Cell) -> (&'static str, [u8; 3]) {
    let colour = |seat| match seat {
        _ if position.loser().is_some_and(|loser| loser.includes(seat)) => [0xFF; 3],
        Seat::A => [0x48, 0x76, 0xEC],
        Seat::B => [0xF9, 0x48, 0x48],
    };
    let head = Seat::BOTH.into_iter().find(|&seat| position.head(seat) == cell);
    let body = Seat::BOTH.into_iter().find(|&seat| position.snake(seat).body().contains(&cell));
    match (head, body) {
        (Some(seat), _) => (["AA", "BB"][seat as usize], colour(seat)),
        (_, Some(seat)) => (["a ", "b "][seat as usize], colour(seat)),
        _ if position.walls().contains(cell) => ("##", [0xB3, 0x72, 0x26]),
        _ if cell.is_even() => (". ", [0xAA, 0xD7, 0x51]),
        _ => (". ", [0xA2, 0xD1, 0x49]),
    }
}
