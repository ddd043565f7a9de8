//! Reading and writing a module's memory. Each access is paid for, and a bad address is a trap.

use wasmi::{Caller, Error, Extern, TrapCode};

use crate::{fuel, turn::Turn};

/// The bytes at an address, with the turn's state.
pub fn bytes_at<'a>(
    caller: &'a mut Caller<Turn>,
    address: u32,
    length: u32,
) -> Result<(&'a mut [u8], &'a mut Turn), Error> {
    fuel::spend(caller, length.into())?;
    let memory = caller.get_export("memory").and_then(Extern::into_memory);
    let (all, turn) = memory.ok_or(TrapCode::MemoryOutOfBounds)?.data_and_store_mut(caller);
    let bytes = all.get_mut(address as usize..).and_then(|rest| rest.get_mut(..length as usize));
    Ok((bytes.ok_or(TrapCode::MemoryOutOfBounds)?, turn))
}

pub fn read<const N: usize>(caller: &mut Caller<Turn>, address: u32) -> Result<[u8; N], Error> {
    let mut value = [0; N];
    value.copy_from_slice(bytes_at(caller, address, N as u32)?.0);
    Ok(value)
}

pub fn write(caller: &mut Caller<Turn>, address: u32, value: &[u8]) -> Result<(), Error> {
    bytes_at(caller, address, value.len() as u32)?.0.copy_from_slice(value);
    Ok(())
}

/// The address of one of an array's items. Past the end of the address space, it is one that traps.
pub fn item(array: u32, index: u32, item_bytes: u32) -> u32 {
    array.saturating_add(index.saturating_mul(item_bytes))
}
