//! What differs between a module and a program for this computer.

pub use this_target::*;

/// Rust's plain WebAssembly target has no input, output or clock, so this calls WASI itself. Use
/// `kob::print` in place of `eprintln!`, which does nothing here.
#[cfg(target_family = "wasm")]
mod this_target {
    use std::fmt::Display;

    use crate::kob::{Cell, Direction};

    #[repr(C)]
    struct Buffer {
        start: *const u8,
        length: usize,
    }

    mod imports {
        use super::Buffer;

        #[link(wasm_import_module = "wasi_snapshot_preview1")]
        extern "C" {
            pub fn fd_read(file: u32, list: &Buffer, count: usize, done: &mut usize) -> i32;
            pub fn fd_write(file: u32, list: &Buffer, count: usize, done: &mut usize) -> i32;
            pub fn random_get(bytes: *mut u8, length: usize) -> i32;
        }

        #[link(wasm_import_module = "kob")]
        extern "C" {
            pub fn mark(row: i32, col: i32, label: *const u8, length: usize);
            pub fn remember(bytes: *const u8, length: usize);
            pub fn recall(bytes: *mut u8, room: usize) -> usize;
        }
    }

    #[cfg(target_os = "unknown")]
    #[no_mangle]
    #[allow(clippy::main_recursion)] // On this target nothing else calls it.
    extern "C" fn _start() {
        std::panic::set_hook(Box::new(|panic| print(panic)));
        crate::main();
    }

    /// A module is started for each turn, so there is one.
    pub fn lines() -> impl Iterator<Item = String> {
        let mut bytes = [0; 1024];
        let mut length = 0;
        let buffer = Buffer { start: bytes.as_mut_ptr(), length: bytes.len() };
        // SAFETY: the buffer is ours, and as long as it says.
        unsafe { imports::fd_read(0, &buffer, 1, &mut length) };
        [String::from_utf8_lossy(&bytes[..length]).into_owned()].into_iter()
    }

    fn write_line(file: u32, value: impl Display) {
        let text = format!("{value}\n");
        let buffer = Buffer { start: text.as_ptr(), length: text.len() };
        // SAFETY: the text outlives the call.
        unsafe { imports::fd_write(file, &buffer, 1, &mut 0) };
    }

    pub fn send_move(way: Direction) {
        write_line(1, way);
    }

    /// Adds a line to the log.
    pub fn print(value: impl Display) {
        write_line(2, value);
    }

    /// From 0 to `n - 1`. The same game, seat and turn give the same numbers.
    pub fn random(n: usize) -> usize {
        let mut bytes = [0; 4];
        // SAFETY: the bytes are ours.
        unsafe { imports::random_get(bytes.as_mut_ptr(), bytes.len()) };
        u32::from_le_bytes(bytes) as usize % n
    }

    /// Labels a cell on the workshop's board.
    pub fn mark(c: Cell, label: &str) {
        // SAFETY: the label outlives the call.
        unsafe { imports::mark(c.row, c.col, label.as_ptr(), label.len()) };
    }

    /// A module starts afresh each turn. This keeps up to 30 KiB for the rest of the game.
    pub fn remember(bytes: &[u8]) {
        // SAFETY: the bytes outlive the call.
        unsafe { imports::remember(bytes.as_ptr(), bytes.len()) };
    }

    pub fn recall() -> Vec<u8> {
        // SAFETY: the first call writes nothing, and the second has room for all.
        unsafe {
            let mut bytes = vec![0; imports::recall(std::ptr::null_mut(), 0)];
            imports::recall(bytes.as_mut_ptr(), bytes.len());
            bytes
        }
    }
}

#[cfg(not(target_family = "wasm"))]
mod this_target {
    use std::{
        cell::RefCell,
        fmt::Display,
        hash::{BuildHasher, RandomState},
    };

    use crate::kob::{Cell, Direction};

    thread_local! {
        static REMEMBERED: RefCell<Vec<u8>> = RefCell::default();
    }

    pub fn lines() -> impl Iterator<Item = String> {
        std::io::stdin().lines().map_while(Result::ok)
    }

    pub fn send_move(way: Direction) {
        println!("{way}");
    }

    pub fn print(value: impl Display) {
        eprintln!("{value}");
    }

    pub fn random(n: usize) -> usize {
        RandomState::new().hash_one(()) as usize % n
    }

    pub fn mark(c: Cell, label: &str) {
        eprintln!("({}, {}) {label}", c.row, c.col);
    }

    pub fn remember(bytes: &[u8]) {
        REMEMBERED.set(bytes.to_vec());
    }

    pub fn recall() -> Vec<u8> {
        REMEMBERED.with_borrow(Vec::clone)
    }
}
