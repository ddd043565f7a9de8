;; Ends in: no_move_printed
;; It would crash if the file were opened.
(module
  (import "wasi_snapshot_preview1" "path_open" (func $path_open (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))
  (memory (export "memory") 1)
  (data (i32.const 0) "bot.txt")
  (func (export "_start")
    (if (i32.eqz (call $path_open (i32.const 3) (i32.const 0) (i32.const 0) (i32.const 7) (i32.const 1)
        (i64.const -1) (i64.const -1) (i32.const 0) (i32.const 16)))
      (then unreachable))))
