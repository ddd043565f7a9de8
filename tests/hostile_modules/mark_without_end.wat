;; Ends in: no_move_in_budget
;; Marks with a label as long as its memory.
(module
  (import "kob" "mark" (func $mark (param i32 i32 i32 i32)))
  (memory (export "memory") 1)
  (func (export "_start")
    (loop (call $mark (i32.const 1) (i32.const 1) (i32.const 0) (i32.const 65536)) (br 0))))
