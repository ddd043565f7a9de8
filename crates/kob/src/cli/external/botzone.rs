//! A program for Botzone's Snake. It is started for each turn, reads the game so far as a line of JSON,
//! and prints its move as JSON.
//!
//! Their board has no border and counts from 1. Their `x` runs up our rows, and their `y` along our columns.

use std::{io, time::Duration};

use kob_rules::{COLS, Cell, Direction, Memory, PositionLine, ROWS};
use serde_json::{Map, Value, json};

use super::{ExternalFault, Reply, process::ShellProcess};

const OUTPUT_BYTES: usize = 256 * 1024;
/// Of a wrong answer, in its forfeit's explanation.
const QUOTED_LENGTH: usize = 200;
/// The fields of an answer that come back with the next request.
const HANDED_BACK: [&str; 2] = ["data", "globaldata"];
/// Our direction for each of theirs.
const DIRECTIONS: [Direction; 4] =
    [Direction::Down, Direction::Right, Direction::Up, Direction::Left];

pub fn ask(
    command: &str,
    line: &PositionLine,
    memory: &Memory,
    timeout: Duration,
) -> io::Result<Reply> {
    let mut process = ShellProcess::start(command, OUTPUT_BYTES as u64)?;
    process.send(input(line, memory), timeout);
    process.close_input();
    Ok(match read_answer(&mut process) {
        // With no safe move such a program may print anything, and it has lost by the rules.
        Err(_) if line.position().safe_moves(line.seat).is_empty() => {
            Ok((Direction::Up, Memory::default()))
        }
        reply => reply,
    })
}

fn input(line: &PositionLine, memory: &Memory) -> Value {
    let point = |cell: Cell| json!({ "x": ROWS - 1 - cell.row(), "y": cell.col() });
    let step = |way| json!({ "direction": DIRECTIONS.iter().position(|&ours| ours == way) });

    let mut first = point(line.map.starts()[line.seat]);
    first["height"] = json!(ROWS - 2);
    first["width"] = json!(COLS - 2);
    first["obstacle"] =
        line.map.walls().into_iter().filter(|wall| !wall.is_border()).map(point).collect();
    let theirs = line.steps.iter().map(|moves| step(moves[line.seat.other()]));

    let kept = memory.0.as_deref().and_then(|json| serde_json::from_str(json).ok());
    let mut input: Map<String, Value> = kept.unwrap_or_default();
    input.insert("requests".into(), [first].into_iter().chain(theirs).collect());
    input.insert(
        "responses".into(),
        line.steps.iter().map(|moves| step(moves[line.seat])).collect(),
    );
    input.into()
}

/// The JSON may take several lines. Whatever follows it is not waited for.
fn read_answer(process: &mut ShellProcess) -> Reply {
    let mut output = String::new();
    let wrong =
        |output: &str| ExternalFault::NotAResponse(output.chars().take(QUOTED_LENGTH).collect());
    let mut answer = loop {
        let line = match process.next_line() {
            Err(ExternalFault::Exited(_)) if !output.is_empty() => return Err(wrong(&output)),
            line => line?,
        };
        output.push_str(&line);
        if output.len() > OUTPUT_BYTES {
            return Err(wrong(&output));
        }
        if line.contains('}') {
            match serde_json::Deserializer::from_str(&output)
                .into_iter::<Map<String, Value>>()
                .next()
            {
                Some(Ok(answer)) => break answer,
                Some(Err(error)) if error.is_eof() => {}
                _ => return Err(wrong(&output)),
            }
        }
    };
    let theirs = answer.get("response").and_then(|response| response["direction"].as_u64());
    let direction =
        theirs.and_then(|number| DIRECTIONS.get(number as usize)).ok_or_else(|| wrong(&output))?;
    answer.retain(|field, _| HANDED_BACK.contains(&field.as_str()));
    Ok((*direction, Memory((!answer.is_empty()).then(|| Value::from(answer).to_string()))))
}
