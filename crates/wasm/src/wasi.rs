//! WASI preview 1, for a program that has three standard streams and nothing else.

use wasmi::{
    Caller, Error, FuncType, Linker, Val,
    ValType::{self, I32, I64},
    errors::LinkerError,
};

use crate::{fuel, guest, turn::Turn};

const WASI: &str = "wasi_snapshot_preview1";

const STDIN: u32 = 0;
const STDOUT: u32 = 1;
const STDERR: u32 = 2;

type Errno = i32;
const SUCCESS: Errno = 0;
const BAD_FILE: Errno = 8;
const INVALID: Errno = 28;
const CANNOT_SEEK: Errno = 70;

/// Standard libraries import these whether or not a program uses a file. Each gives one fixed answer.
/// The calls for sockets and signals are left out, so a module that wants them is refused.
const FIXED_ANSWERS: &[(&str, &[ValType], Errno)] = &[
    ("environ_get", &[I32; 2], SUCCESS),
    ("fd_advise", &[I32, I64, I64, I32], BAD_FILE),
    ("fd_allocate", &[I32, I64, I64], BAD_FILE),
    ("fd_close", &[I32], SUCCESS),
    ("fd_datasync", &[I32], BAD_FILE),
    ("fd_fdstat_set_flags", &[I32; 2], BAD_FILE),
    ("fd_fdstat_set_rights", &[I32, I64, I64], BAD_FILE),
    ("fd_filestat_get", &[I32; 2], BAD_FILE),
    ("fd_filestat_set_size", &[I32, I64], BAD_FILE),
    ("fd_filestat_set_times", &[I32, I64, I64, I32], BAD_FILE),
    ("fd_pread", &[I32, I32, I32, I64, I32], CANNOT_SEEK),
    ("fd_prestat_dir_name", &[I32; 3], BAD_FILE),
    ("fd_prestat_get", &[I32; 2], BAD_FILE),
    ("fd_pwrite", &[I32, I32, I32, I64, I32], CANNOT_SEEK),
    ("fd_readdir", &[I32, I32, I32, I64, I32], BAD_FILE),
    ("fd_renumber", &[I32; 2], BAD_FILE),
    ("fd_seek", &[I32, I64, I32, I32], CANNOT_SEEK),
    ("fd_sync", &[I32], BAD_FILE),
    ("fd_tell", &[I32; 2], CANNOT_SEEK),
    ("path_create_directory", &[I32; 3], BAD_FILE),
    ("path_filestat_get", &[I32; 5], BAD_FILE),
    ("path_filestat_set_times", &[I32, I32, I32, I32, I64, I64, I32], BAD_FILE),
    ("path_link", &[I32; 7], BAD_FILE),
    ("path_open", &[I32, I32, I32, I32, I32, I64, I64, I32, I32], BAD_FILE),
    ("path_readlink", &[I32; 6], BAD_FILE),
    ("path_remove_directory", &[I32; 3], BAD_FILE),
    ("path_rename", &[I32; 6], BAD_FILE),
    ("path_symlink", &[I32; 5], BAD_FILE),
    ("path_unlink_file", &[I32; 3], BAD_FILE),
    ("sched_yield", &[], SUCCESS),
];

const PROGRAM_NAME: &[u8] = b"bot\0";

pub fn offer(imports: &mut Linker<Turn>) -> Result<(), LinkerError> {
    for &(name, parameters, errno) in FIXED_ANSWERS {
        let signature = FuncType::new(parameters.iter().copied(), [I32]);
        imports.func_new(WASI, name, signature, move |mut caller, _, results| {
            results.fill(Val::I32(errno));
            fuel::spend(&mut caller, fuel::PER_CALL)
        })?;
    }
    imports
        .func_wrap(WASI, "args_get", args_get)?
        .func_wrap(WASI, "args_sizes_get", args_sizes_get)?
        .func_wrap(WASI, "environ_sizes_get", environ_sizes_get)?
        .func_wrap(WASI, "clock_res_get", clock_res_get)?
        .func_wrap(WASI, "clock_time_get", clock_time_get)?
        .func_wrap(WASI, "fd_fdstat_get", fd_fdstat_get)?
        .func_wrap(WASI, "fd_read", fd_read)?
        .func_wrap(WASI, "fd_write", fd_write)?
        .func_wrap(WASI, "poll_oneoff", poll_oneoff)?
        .func_wrap(WASI, "proc_exit", proc_exit)?
        .func_wrap(WASI, "random_get", random_get)?;
    Ok(())
}

/// Pays for a call, and puts each of its results at its address.
fn answer(caller: &mut Caller<Turn>, results: &[(u32, &[u8])]) -> Result<Errno, Error> {
    fuel::spend(caller, fuel::PER_CALL)?;
    for (address, value) in results {
        guest::write(caller, *address, value)?;
    }
    Ok(SUCCESS)
}

fn refuse(caller: &mut Caller<Turn>, errno: Errno) -> Result<Errno, Error> {
    answer(caller, &[]).map(|_| errno)
}

fn args_get(mut caller: Caller<Turn>, pointers: u32, text: u32) -> Result<Errno, Error> {
    answer(&mut caller, &[(pointers, &text.to_le_bytes()), (text, PROGRAM_NAME)])
}

fn args_sizes_get(mut caller: Caller<Turn>, count: u32, bytes: u32) -> Result<Errno, Error> {
    let length = PROGRAM_NAME.len() as u32;
    answer(&mut caller, &[(count, &1u32.to_le_bytes()), (bytes, &length.to_le_bytes())])
}

fn environ_sizes_get(mut caller: Caller<Turn>, count: u32, bytes: u32) -> Result<Errno, Error> {
    answer(&mut caller, &[(count, &[0; 4]), (bytes, &[0; 4])])
}

fn clock_res_get(mut caller: Caller<Turn>, _clock: u32, result: u32) -> Result<Errno, Error> {
    answer(&mut caller, &[(result, &fuel::NANOSECONDS_PER_FUEL.to_le_bytes())])
}

/// Every clock starts the turn at 0.
fn clock_time_get(
    mut caller: Caller<Turn>,
    _clock: u32,
    _precision: u64,
    result: u32,
) -> Result<Errno, Error> {
    let now = fuel::nanoseconds_so_far(&caller)?;
    answer(&mut caller, &[(result, &now.to_le_bytes())])
}

/// The streams pass for a terminal. The C library then sends each line as it is ended, so a move that
/// was not flushed still counts when the budget runs out.
fn fd_fdstat_get(mut caller: Caller<Turn>, file: u32, result: u32) -> Result<Errno, Error> {
    const CHARACTER_DEVICE: u8 = 2;
    const MAY_READ: u8 = 1 << 1;
    const MAY_WRITE: u8 = 1 << 6;
    const RIGHTS_OFFSET: usize = 8;
    let mut status = [0; 24];
    status[0] = CHARACTER_DEVICE;
    status[RIGHTS_OFFSET] = match file {
        STDIN => MAY_READ,
        STDOUT | STDERR => MAY_WRITE,
        _ => return refuse(&mut caller, BAD_FILE),
    };
    answer(&mut caller, &[(result, &status)])
}

/// The address and the length of one of a list of buffers.
fn buffer(caller: &mut Caller<Turn>, list: u32, index: u32) -> Result<(u32, u32), Error> {
    fuel::spend(caller, fuel::PER_CALL)?;
    let both = u64::from_le_bytes(guest::read(caller, guest::item(list, index, 8))?);
    Ok((both as u32, (both >> 32) as u32))
}

fn fd_read(
    mut caller: Caller<Turn>,
    file: u32,
    buffers: u32,
    count: u32,
    result: u32,
) -> Result<Errno, Error> {
    if file != STDIN {
        return refuse(&mut caller, BAD_FILE);
    }
    let mut total = 0u32;
    for index in 0..count {
        let (address, room) = buffer(&mut caller, buffers, index)?;
        let length = room.min(caller.data().stdin.len() as u32);
        let (bytes, turn) = guest::bytes_at(&mut caller, address, length)?;
        bytes.copy_from_slice(turn.stdin.drain(..bytes.len()).as_slice());
        total += length;
    }
    answer(&mut caller, &[(result, &total.to_le_bytes())])
}

fn fd_write(
    mut caller: Caller<Turn>,
    file: u32,
    buffers: u32,
    count: u32,
    result: u32,
) -> Result<Errno, Error> {
    if file != STDOUT && file != STDERR {
        return refuse(&mut caller, BAD_FILE);
    }
    let mut total = 0u32;
    for index in 0..count {
        let (address, length) = buffer(&mut caller, buffers, index)?;
        let (bytes, turn) = guest::bytes_at(&mut caller, address, length)?;
        if file == STDOUT {
            turn.stdout.read(bytes);
        } else {
            turn.log(bytes);
        }
        total = total.saturating_add(length);
    }
    answer(&mut caller, &[(result, &total.to_le_bytes())])
}

/// Only the first subscription is looked at. A stream is ready at once, and a sleep burns the fuel that
/// takes the clock to its end.
fn poll_oneoff(
    mut caller: Caller<Turn>,
    subscriptions: u32,
    events: u32,
    count: u32,
    result: u32,
) -> Result<Errno, Error> {
    const CLOCK: u8 = 0;
    const IS_ABSOLUTE: u8 = 1;
    if count == 0 {
        return refuse(&mut caller, INVALID);
    }
    let field = |offset| guest::item(subscriptions, offset, 1);
    let user_data: [u8; 8] = guest::read(&mut caller, field(0))?;
    let [kind] = guest::read(&mut caller, field(8))?;
    if kind == CLOCK {
        let timeout = u64::from_le_bytes(guest::read(&mut caller, field(24))?);
        let [flags] = guest::read(&mut caller, field(40))?;
        let passed = if flags & IS_ABSOLUTE == 0 { 0 } else { fuel::nanoseconds_so_far(&caller)? };
        fuel::spend(
            &mut caller,
            timeout.saturating_sub(passed).div_ceil(fuel::NANOSECONDS_PER_FUEL),
        )?;
    }
    let mut event = [0; 32];
    event[..8].copy_from_slice(&user_data);
    event[10] = kind;
    answer(&mut caller, &[(events, &event), (result, &1u32.to_le_bytes())])
}

fn proc_exit(status: i32) -> Result<(), Error> {
    Err(Error::i32_exit(status))
}

fn random_get(mut caller: Caller<Turn>, address: u32, length: u32) -> Result<Errno, Error> {
    const FUEL_PER_BYTE: u64 = 16;
    fuel::spend(&mut caller, FUEL_PER_BYTE * u64::from(length))?;
    let (bytes, turn) = guest::bytes_at(&mut caller, address, length)?;
    if let Some(dice) = &mut turn.dice {
        bytes.fill_with(|| dice.below(256) as u8);
    }
    answer(&mut caller, &[])
}
