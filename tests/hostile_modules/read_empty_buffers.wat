;; Ends in: no_move_in_budget
;; Reads on after the end of its input.
(module
  (import "wasi_snapshot_preview1" "fd_read" (func $fd_read (param i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 1)
  (func (export "_start")
    (loop (drop (call $fd_read (i32.const 0) (i32.const 0) (i32.const 8000) (i32.const 65000))) (br 0))))
