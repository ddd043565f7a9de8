//! The imports of the module `kob`: what a bot needs that WASI has no call for.

use kob_rules::Cell;
use wasmi::{Caller, Error, Linker, errors::LinkerError};

use crate::{FUEL_PER_OPERATION, fuel, guest, kept, turn::Turn};

/// Enough for the characters of a label that are kept.
const LABEL_BYTES: u32 = 128;

pub fn offer(imports: &mut Linker<Turn>) -> Result<(), LinkerError> {
    imports
        .func_wrap("kob", "mark", mark)?
        .func_wrap("kob", "remember", remember)?
        .func_wrap("kob", "recall", recall)?
        .func_wrap("kob", "ops_left", ops_left)?;
    Ok(())
}

fn mark(
    mut caller: Caller<Turn>,
    row: i32,
    col: i32,
    label: u32,
    length: u32,
) -> Result<(), Error> {
    fuel::spend(&mut caller, fuel::PER_CALL)?;
    let (label, turn) = guest::bytes_at(&mut caller, label, length.min(LABEL_BYTES))?;
    if let Some(cell) = Cell::new(row.into(), col.into()) {
        turn.notes.add_mark(cell, &String::from_utf8_lossy(label));
    }
    Ok(())
}

fn remember(mut caller: Caller<Turn>, address: u32, length: u32) -> Result<(), Error> {
    fuel::spend(&mut caller, fuel::PER_CALL)?;
    if length > kept::MOST_BYTES {
        caller.data_mut().has_kept_too_much = true;
        return Err(Error::i32_exit(1));
    }
    let (bytes, turn) = guest::bytes_at(&mut caller, address, length)?;
    turn.kept = bytes.to_vec();
    Ok(())
}

/// Copies as much as there is room for, and gives the whole length.
fn recall(mut caller: Caller<Turn>, address: u32, room: u32) -> Result<u32, Error> {
    fuel::spend(&mut caller, fuel::PER_CALL)?;
    let length = caller.data().kept.len() as u32;
    let (buffer, turn) = guest::bytes_at(&mut caller, address, length.min(room))?;
    buffer.copy_from_slice(&turn.kept[..buffer.len()]);
    Ok(length)
}

fn ops_left(mut caller: Caller<Turn>) -> Result<u64, Error> {
    fuel::spend(&mut caller, fuel::PER_CALL)?;
    Ok(caller.get_fuel()? / FUEL_PER_OPERATION)
}
