//! Gives each function a variable for every large constant that it names.
//!
//! Rhai's functions cannot see top-level constants, and a value handed to them from outside is
//! copied on each read. Only a variable of the function's own can refer to one. So the code is
//! compiled with `let TABLE=__slot;` put after the brace of each function that mentions `TABLE`, and
//! `constants` fills that slot when it is first read.

use std::collections::BTreeSet;

use kob_protocol::Place;
use rhai::{AST, Position};

/// The name that stands for an unfilled slot.
pub const EMPTY_SLOT: &str = "__slot";

/// Where text was put into the code, in order, and how many characters each time.
#[derive(Default)]
pub struct Insertions(Vec<(Place, u32)>);

impl Insertions {
    /// The place in the author's code of a place in the compiled code.
    pub fn undo(&self, mut place: Place) -> Place {
        for &(brace, length) in &self.0 {
            if place.line == brace.line && place.column > brace.column {
                place.column = place.column.saturating_sub(length).max(brace.column);
            }
        }
        place
    }
}

pub fn place_of(position: Position) -> Option<Place> {
    Some(Place { line: position.line()? as u32, column: position.position()? as u32 })
}

/// The code with its slots declared, or `None` if it needs none.
pub fn declare(code: &str, ast: &AST, constants: &BTreeSet<&str>) -> Option<(String, Insertions)> {
    let characters: Vec<_> = code.char_indices().collect();
    let breaks = characters.iter().enumerate().filter(|(_, (_, character))| *character == '\n');
    let line_starts: Vec<_> = [0].into_iter().chain(breaks.map(|(index, _)| index + 1)).collect();
    let offset = |place: Place| {
        let index = line_starts.get(place.line as usize - 1)? + place.column as usize - 1;
        Some(characters.get(index)?.0)
    };

    let named = ast.iter_fn_def().filter(|function| !function.name.starts_with("anon$"));
    let mut additions: Vec<_> = named
        .filter_map(|function| {
            let brace = place_of(function.body.start_position())?;
            let start = offset(brace)?;
            let inside = code.get(start..offset(place_of(function.body.end_position())?)?)?;
            let words = inside.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            let mut mentioned: BTreeSet<_> = words.filter(|w| constants.contains(w)).collect();
            function.params.iter().for_each(|parameter| _ = mentioned.remove(parameter.as_str()));
            let text: String = mentioned.iter().map(|n| format!("let {n}={EMPTY_SLOT};")).collect();
            (inside.starts_with('{') && !text.is_empty()).then_some((start + 1, brace, text))
        })
        .collect();
    additions.sort_by_key(|&(offset, ..)| offset);

    let (mut result, mut insertions, mut copied) = (String::new(), Vec::new(), 0);
    for (offset, brace, text) in additions {
        result.extend([&code[copied..offset], &text]);
        insertions.push((brace, text.len() as u32));
        copied = offset;
    }
    (copied > 0).then(|| (result + &code[copied..], Insertions(insertions)))
}
