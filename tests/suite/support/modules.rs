//! WebAssembly modules for tests, from their text format.

use std::fs;

use super::{command::Folder, server::Caller};

pub fn assemble(text: &str) -> Vec<u8> {
    let folder = Folder::with(&[("a.wat", text)]);
    folder.shell("wat2wasm --enable-multi-memory a.wat -o a.wasm").succeeded();
    fs::read(folder.path("a.wasm")).unwrap()
}

/// A command with a page of memory, whose body may use `(call $print ADDRESS LENGTH)`, and `$log` alike.
/// The digits 0 to 3 are at addresses 100, 102, 104 and 106, each with a line end.
pub fn command(imports: &str, body: &str) -> Vec<u8> {
    assemble(&format!(
        r#"(module
            (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
            {imports}
            (memory (export "memory") 1)
            (data (i32.const 100) "0\n1\n2\n3\n")
            (func $send (param $file i32) (param $at i32) (param $length i32)
                (i32.store (i32.const 0) (local.get $at))
                (i32.store (i32.const 4) (local.get $length))
                (drop (call $write (local.get $file) (i32.const 0) (i32.const 1) (i32.const 8))))
            (func $print (param i32 i32) (call $send (i32.const 1) (local.get 0) (local.get 1)))
            (func $log (param i32 i32) (call $send (i32.const 2) (local.get 0) (local.get 1)))
            (func (export "_start") {body}))"#
    ))
}

/// It always goes one way. `padding` adds that many bytes, which also make it another module.
pub fn going(direction: usize, padding: usize) -> Vec<u8> {
    let mut module =
        command("", &format!("(call $print (i32.const {}) (i32.const 2))", 100 + 2 * direction));
    // A custom section with an empty name. Its length is in LEB128, drawn out to four bytes.
    let length = padding + 1;
    module.push(0);
    module.extend([0, 7, 14].map(|shift| (length >> shift) as u8 | 0x80));
    module.push((length >> 21) as u8);
    module.resize(module.len() + length, 0);
    module
}

impl Caller {
    /// Gives the code that names it.
    pub fn module(&self, bytes: &[u8]) -> String {
        self.upload("/api/bots/module", bytes).ok()["code"].as_str().unwrap().to_owned()
    }
}
